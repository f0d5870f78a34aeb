import { BellRing, MessageSquareText } from "lucide-react";
import { useRef } from "react";
import type { Session } from "../api/types";
import { ChatContent, useChat } from "../chat/ChatContent";
import type { ItemListHandle } from "../chat/ItemList";
import { isOpenAsk } from "../chat/rows";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { EmptyState } from "../ui/EmptyState";
import { GuestBox } from "./GuestBox";
import { guestMay } from "./guest";

export default function SharedChat({ session }: { session: Session }) {
  const chat = useChat(session.id);
  const list = useRef<ItemListHandle>(null);

  const empty = <EmptyState icon={MessageSquareText} title="Nothing is said yet" />;
  const answerable = chat.rows.some(isOpenAsk);
  const show = (
    <Button small onClick={() => list.current?.showOpenAsk()}>
      Show
    </Button>
  );
  return (
    <div className="chat">
      <ChatContent session={session} chat={chat} list={list} empty={empty} />
      <div className="chat-dock">
        <div className="reading-column">
          {session.status === "needs_you" && (
            <Callout tone="needs" icon={BellRing} action={answerable && show}>
              {answerable ? "Claude needs you" : "Claude needs the session’s owner"}
            </Callout>
          )}
          {guestMay("prompt") ? (
            <GuestBox session={session} onSent={() => list.current?.showEnd()} />
          ) : (
            <Callout>This link lets you follow the session. It sends no prompts.</Callout>
          )}
        </div>
      </div>
    </div>
  );
}
