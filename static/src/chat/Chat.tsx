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
import { Callout } from "../ui/Callout";
import { EmptyState } from "../ui/EmptyState";
import { lazy } from "../ui/lazy";
import { ChatContent, useChat } from "./ChatContent";
import type { ItemListHandle } from "./ItemList";
import { SessionNotice } from "./SessionNotice";
import { Viewer } from "./Viewer";

const Trajectory = lazy(() => import("../trajectory/Trajectory"), null);

export default function Chat({ session }: { session: Session }) {
  const chat = useChat(session.id);
  const { next, queue } = useWaiting(session, chat.conversation);
  const list = useRef<ItemListHandle>(null);
  const showsTrajectory = useShowsTrajectory();

  function showAsk() {
    if (showsTrajectory) navigate(sessionPath(session.id));
    list.current?.showOpenAsk();
  }

  return (
    <div className="chat">
      <div className="chat-main">
        {/* It stays under the trajectory, to keep its place. */}
        <div className="chat-content" inert={showsTrajectory}>
          {!showsTrajectory && <Find session={session.id} />}
          <ChatContent
            session={session}
            chat={chat}
            list={list}
            next={next}
            empty={<NoPrompts session={session} />}
          />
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
