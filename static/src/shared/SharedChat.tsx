import "../chat/Chat.css";
import { BellRing, MessageSquareText } from "lucide-react";
import { useRef } from "react";
import type { Session } from "../api/types";
import { ItemList, type ItemListHandle } from "../chat/ItemList";
import { isOpenAsk } from "../chat/rows";
import { useConversation } from "../chat/store";
import { useFollowing } from "../chat/useFollowing";
import { useRows } from "../chat/useRows";
import { WorkingLine } from "../chat/WorkingLine";
import { Failure } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { EmptyState } from "../ui/EmptyState";
import { Loading } from "../ui/Spinner";
import { GuestBox } from "./GuestBox";
import { guestMay } from "./guest";

export default function SharedChat({ session }: { session: Session }) {
  const { conversation, target, error } = useConversation(session.id);
  const rows = useRows(session.id, conversation);
  const list = useRef<ItemListHandle>(null);
  useFollowing(session.id);

  function content() {
    if (error) return <Failure error={error} />;
    if (!conversation) return <Loading />;
    if (rows.length === 0)
      return <EmptyState icon={MessageSquareText} title="Nothing is said yet" />;
    return (
      <ItemList
        ref={list}
        session={session}
        conversation={conversation}
        rows={rows}
        target={target}
      >
        <WorkingLine session={session} sending={false} />
      </ItemList>
    );
  }

  const answerable = rows.some(isOpenAsk);
  const show = (
    <Button small onClick={() => list.current?.showOpenAsk()}>
      Show
    </Button>
  );
  return (
    <div className="chat">
      {content()}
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
