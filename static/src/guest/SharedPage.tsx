import "../app/Workspace.css";
import "./SharedPage.css";
import { CircleStop, Link2Off } from "lucide-react";
import { useEffect } from "react";
import type { Session } from "../api/types";
import { ConnectionNotice } from "../events/ConnectionNotice";
import { stopTurn } from "../sessions/actions";
import { Status } from "../sessions/Status";
import { Boundary, Failure } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/EmptyState";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/Spinner";
import { Toasts } from "../ui/Toasts";
import { guestMay } from "./guest";
import { followSharedSession, useShared } from "./store";

const SharedChat = lazy(() => import("./SharedChat"));
const SharedTerminal = lazy(() => import("./SharedTerminal"));

// Pasting another link changes only the fragment, which loads no page.
window.addEventListener("hashchange", () => location.reload());

export default function SharedPage() {
  const { session, invalid, error } = useShared();
  useEffect(() => followSharedSession(location.hash.slice(1)), []);

  return (
    <main className="view shared-page">
      {invalid && (
        <EmptyState icon={Link2Off} title="This link does not work">
          It was revoked, has expired, or was not copied whole. Ask its sender for a new one.
        </EmptyState>
      )}
      {!invalid && error && <Failure error={error} />}
      {!invalid && !error && (session ? <SharedSession session={session} /> : <Loading />)}
    </main>
  );
}

function SharedSession({ session }: { session: Session }) {
  const View = session.kind === "shell" ? SharedTerminal : SharedChat;
  const inTurn = session.status === "working" || session.status === "needs_you";
  useEffect(() => {
    document.title = `${session.name} · cterm`;
  }, [session.name]);

  return (
    <>
      <header className="view-head">
        <h1 className="truncate">{session.name}</h1>
        <Status session={session} />
        <span className="grow" />
        {guestMay("prompt") && inTurn && (
          <Button small icon={CircleStop} onClick={() => stopTurn(session)}>
            Stop
          </Button>
        )}
      </header>
      <div className="view-body">
        <Boundary>
          <View session={session} />
        </Boundary>
      </div>
      <ConnectionNotice />
      <Toasts />
    </>
  );
}
