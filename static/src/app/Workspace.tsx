import "./Workspace.css";
import { useEffect } from "react";
import { currentUser } from "../account/me";
import { ConnectionNotice } from "../events/ConnectionNotice";
import { connect } from "../events/link";
import { useIsPhone } from "../lib/viewport";
import { watchOutbox } from "../prompts/outbox";
import { Sidebar } from "../sessions/Sidebar";
import { followSessions } from "../sessions/store";
import { useStartKind } from "../start/open";
import { ResumeBanner } from "../start/ResumeBanner";
import { Boundary } from "../ui/Boundary";
import { lazy } from "../ui/lazy";
import { Toasts } from "../ui/Toasts";
import { Home, NotFound } from "./Home";
import { type Route, useLocation } from "./route";
import { Shortcuts } from "./Shortcuts";
import { Title } from "./Title";

const SessionView = lazy(() => import("./SessionView"));
const StartDialog = lazy(() => import("../start/StartDialog"), null);
const TokensPage = lazy(() => import("../account/TokensPage"));

export function Workspace() {
  const route = useLocation((location) => location.route);
  const startKind = useStartKind();
  const phone = useIsPhone();
  const home = route.view === "home";

  useEffect(() => {
    connect({ userId: currentUser().id });
    return followSessions();
  }, []);
  useEffect(watchOutbox, []);

  return (
    <>
      <ResumeBanner />
      <div className="workspace">
        <Sidebar hidden={phone && !home} />
        {!(phone && home) && (
          <main className="view">
            <Boundary key={route.view === "session" ? route.session : route.view}>
              <View route={route} />
            </Boundary>
          </main>
        )}
        {startKind && <StartDialog kind={startKind} />}
        <Title />
        <Shortcuts />
        <ConnectionNotice />
        <Toasts />
      </div>
    </>
  );
}

function View({ route }: { route: Route }) {
  switch (route.view) {
    case "session":
      return <SessionView id={route.session} panel={route.panel} />;
    case "tokens":
      return <TokensPage />;
    case "home":
      return <Home />;
    default:
      return <NotFound title="There is no such page">Check the address.</NotFound>;
  }
}
