import "./Chat.css";
import type { ReactNode, Ref } from "react";
import type { Session } from "../api/types";
import { Failure } from "../ui/Boundary";
import { Loading } from "../ui/Spinner";
import { PendingPrompt } from "./cards/PromptCard";
import { ItemList, type ItemListHandle } from "./ItemList";
import { useConversation } from "./store";
import { useFollowing } from "./useFollowing";
import { useRows } from "./useRows";
import { WorkingLine } from "./WorkingLine";

/** A session's conversation and its rows, kept current. */
export function useChat(session: string) {
  const { conversation, target, error } = useConversation(session);
  const rows = useRows(session, conversation);
  useFollowing(session);
  return { conversation, target, error, rows };
}

type ContentProps = {
  session: Session;
  chat: ReturnType<typeof useChat>;
  list: Ref<ItemListHandle>;
  /** The prompt that is about to become a turn. */
  next?: { text: string };
  empty: ReactNode;
};

export function ChatContent({ session, chat, list, next, empty }: ContentProps) {
  const { conversation, target, error, rows } = chat;
  if (error) return <Failure error={error} />;
  if (!conversation) return <Loading />;
  if (rows.length === 0 && !next && !conversation.olderCursor) return empty;
  return (
    <ItemList ref={list} session={session} conversation={conversation} rows={rows} target={target}>
      {next && <PendingPrompt text={next.text} />}
      <WorkingLine session={session} sending={next !== undefined} />
    </ItemList>
  );
}
