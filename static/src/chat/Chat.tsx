import "./Chat.css";
import { MessageSquareText } from "lucide-react";
import { useRef } from "react";
import { currentUser } from "../account/me";
import type { Session } from "../api/types";
import { navigate, sessionPath } from "../app/route";
import { Find } from "../find/Find";
import { withTilde } from "../lib/paths";
import { PromptBox } from "../prompts/PromptBox";
import { QueueBar } from "../prompts/QueueBar";
import { useWaiting } from "../prompts/waiting";
import { canDrive } from "../sessions/store";
import { useShowsTrajectory } from "../trajectory/place";
import { Failure } from "../ui/Boundary";
import { Callout } from "../ui/Callout";
import { EmptyState } from "../ui/EmptyState";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/Spinner";
import { PendingPrompt } from "./cards/PromptCard";
import { ItemList, type ItemListHandle } from "./ItemList";
import { SessionNotice } from "./SessionNotice";
import { useConversation } from "./store";
import { useFollowing } from "./useFollowing";
import { useRows } from "./useRows";
import { Viewer } from "./Viewer";
import { WorkingLine } from "./WorkingLine";

const Trajectory = lazy(() => import("../trajectory/Trajectory"), null);

export default function Chat({ session }: { session: Session }) {
  const { conversation, target, error } = useConversation(session.id);
  const rows = useRows(session.id, conversation);
  const { next, queue } = useWaiting(session, conversation);
  const list = useRef<ItemListHandle>(null);
  const showsTrajectory = useShowsTrajectory();
  useFollowing(session.id);

  function showAsk() {
    if (showsTrajectory) navigate(sessionPath(session.id));
    list.current?.showOpenAsk();
  }

  function content() {
    if (error) return <Failure error={error} />;
    if (!conversation) return <Loading />;
    if (rows.length === 0 && !next && !conversation.olderCursor)
      return <NoPrompts session={session} />;
    return (
      <ItemList
        ref={list}
        session={session}
        conversation={conversation}
        rows={rows}
        target={target}
      >
        {next && <PendingPrompt text={next.text} />}
        <WorkingLine session={session} sending={next !== undefined} />
      </ItemList>
    );
  }

  return (
    <div className="chat">
      <div className="chat-main">
        {/* It stays under the trajectory, to keep its place. */}
        <div className="chat-content" inert={showsTrajectory}>
          {!showsTrajectory && <Find session={session.id} />}
          {content()}
        </div>
        {showsTrajectory && <Trajectory session={session} />}
      </div>
      <Viewer />
      <div className="chat-dock">
        <div className="reading-column">
          <SessionNotice session={session} onShowAsk={showAsk} />
          <QueueBar session={session} queue={queue} />
          {canDrive(session) ? (
            <PromptBox session={session} onSent={() => list.current?.showEnd()} />
          ) : (
            <Callout>You can read this session. Only its owner can send prompts.</Callout>
          )}
        </div>
      </div>
    </div>
  );
}

function NoPrompts({ session }: { session: Session }) {
  const folder = withTilde(session.folder ?? "", currentUser().home);
  if (session.status === "ended" || !canDrive(session)) {
    return <EmptyState icon={MessageSquareText} title="Nothing was said here" />;
  }
  return (
    <EmptyState icon={MessageSquareText} title="What should Claude do?">
      It works in {folder}. Describe a change, or ask about the code.
    </EmptyState>
  );
}
