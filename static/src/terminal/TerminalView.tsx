import { Maximize2, SquareTerminal } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Session } from "../api/types";
import { useLocation } from "../app/route";
import { isPhone, isTouch } from "../lib/viewport";
import { canDrive } from "../sessions/store";
import { wasJustStartedHere } from "../start/open";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { EmptyState } from "../ui/EmptyState";
import { KeyBar } from "./KeyBar";
import { NEW_SCREEN, openScreen, type Screen } from "./screen";
import { TerminalStage } from "./TerminalStage";

export default function TerminalView({ session }: { session: Session }) {
  if (!canDrive(session)) {
    return (
      <EmptyState icon={SquareTerminal} title="This terminal is private">
        Only the session’s owner can open it.
      </EmptyState>
    );
  }
  if (session.status === "ended") {
    return (
      <EmptyState
        icon={SquareTerminal}
        title={session.kind === "shell" ? "The shell has ended" : "Claude is not running"}
      >
        {session.end_message ?? "Resume starts it again in the same folder."}
      </EmptyState>
    );
  }
  return <LiveTerminal key={session.starts} session={session} />;
}

function LiveTerminal({ session }: { session: Session }) {
  const frame = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState<Screen>();
  const [{ live, canType, misfit, ctrl, error }, setState] = useState(NEW_SCREEN);
  const { id } = session;
  // A shell has a terminal once it has started. An agent may need its terminal in order to start.
  const ready = session.kind !== "shell" || session.status !== "starting";

  useEffect(() => {
    if (!frame.current || !ready) return;
    const handheld = isPhone() || isTouch();
    const fitAtOnce = wasJustStartedHere(id) || (!handheld && !document.hidden);
    const opened = openScreen({ session: id, frame: frame.current, fitAtOnce, onChange: setState });
    if (!handheld && !useLocation.getState().keepFocus) opened.focus();
    setScreen(opened);
    return opened.close;
  }, [id, ready]);

  return (
    <div className="terminal-view" data-live={live}>
      {session.attention && <Callout tone="needs">{session.attention}</Callout>}
      <TerminalStage frame={frame} live={live} error={error}>
        {live && canType && misfit && (
          <Button small className="terminal-fit" icon={Maximize2} onClick={screen?.fit}>
            Fit to this screen
          </Button>
        )}
      </TerminalStage>
      {screen && isTouch() && <KeyBar screen={screen} ctrl={ctrl} />}
    </div>
  );
}
