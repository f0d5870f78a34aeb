import { api, call, inSession } from "../api/client";
import { retry } from "../api/retry";
import type { Session } from "../api/types";
import { Head } from "../head/Head";
import { useLoaded } from "../lib/useLoaded";
import { useIsPhone } from "../lib/viewport";
import { findPanel } from "../panels/registry";
import { SidePanel } from "../panels/SidePanel";
import { keepSessions, useSession } from "../sessions/store";
import { useTerminalForAttention } from "../terminal/useTerminalForAttention";
import { Boundary } from "../ui/Boundary";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/Spinner";
import { NotFound } from "./Home";

const Chat = lazy(() => import("../chat/Chat"));
const TerminalView = lazy(() => import("../terminal/TerminalView"));

export default function SessionView({ id, panel }: { id: string; panel?: string }) {
  const session = useSession(id);
  // It may be older than the loaded pages of the list.
  const { error } = useLoaded(session ? undefined : id, async () => {
    keepSessions([await retry(() => call(api.GET("/sessions/{session}", inSession(id))))]);
  });

  if (session) return <OpenSession session={session} panelName={panel} />;
  if (!error) return <Loading />;
  return <NotFound title="This session can’t be opened">{error}</NotFound>;
}

function OpenSession({ session, panelName }: { session: Session; panelName?: string }) {
  const panel = findPanel(session, panelName);
  const phone = useIsPhone();
  const Main = session.kind === "shell" ? TerminalView : Chat;
  useTerminalForAttention(session, panel?.name === "terminal");

  return (
    <>
      <Head session={session} panel={panel} />
      <div className="view-body" data-covered={phone && panel !== undefined}>
        <Boundary>
          <Main session={session} />
        </Boundary>
        {panel && <SidePanel panel={panel} session={session} />}
      </div>
    </>
  );
}
