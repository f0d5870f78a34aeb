import { useEffect, useEffectEvent } from "react";
import { api, call, inSession } from "../api/client";
import { retry } from "../api/retry";
import type { Session } from "../api/types";
import { Head } from "../head/Head";
import { useLoaded } from "../lib/useLoaded";
import { useIsPhone } from "../lib/viewport";
import { findPanel } from "../panels/registry";
import { SidePanel } from "../panels/SidePanel";
import { canDrive, keepSessions, useSession } from "../sessions/store";
import { Boundary } from "../ui/Boundary";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/Spinner";
import { NotFound } from "./Home";
import { navigate, sessionPath } from "./route";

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
  useTerminalForAttention(session, panel?.name);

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

/** Shows the terminal when only it can answer. */
function useTerminalForAttention(session: Session, openPanelName?: string) {
  const needed = Boolean(session.attention) && canDrive(session);

  const show = useEffectEvent(() => {
    if (openPanelName === "terminal") return;
    // The rest of a half-written prompt must not answer the terminal's question.
    const focused = document.activeElement;
    const keepFocus = focused instanceof HTMLTextAreaElement && focused.value !== "";
    navigate(sessionPath(session.id, "terminal"), { keepFocus });
  });
  useEffect(() => {
    if (needed) show();
  }, [needed]);
}
