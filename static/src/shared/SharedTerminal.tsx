import "../terminal/TerminalView.css";
import { SquareTerminal } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Session } from "../api/types";
import { NEW_SCREEN, openScreen } from "../terminal/screen";
import { ErrorNote } from "../ui/Callout";
import { EmptyState } from "../ui/EmptyState";
import { Loading, Spinner } from "../ui/Spinner";

export default function SharedTerminal({ session: { id, status } }: { session: Session }) {
  if (status === "ended") return <EmptyState icon={SquareTerminal} title="The shell has ended" />;
  return status === "starting" ? <Loading /> : <WatchedTerminal session={id} />;
}

function WatchedTerminal({ session }: { session: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const [{ live, error }, onChange] = useState(NEW_SCREEN);

  useEffect(() => {
    if (!frame.current) return;
    return openScreen({ session, frame: frame.current, fitAtOnce: false, onChange }).close;
  }, [session]);

  return (
    <div className="terminal-view" data-live={live}>
      <ErrorNote error={error} />
      <div className="terminal-stage">
        <div ref={frame} className="terminal-frame" />
        {!live && !error && (
          <p className="terminal-wait" role="status">
            <Spinner /> Connecting…
          </p>
        )}
      </div>
    </div>
  );
}
