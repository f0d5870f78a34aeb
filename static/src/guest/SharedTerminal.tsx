import { SquareTerminal } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Session } from "../api/types";
import { NEW_SCREEN, openScreen } from "../terminal/screen";
import { TerminalStage } from "../terminal/TerminalStage";
import { EmptyState } from "../ui/EmptyState";
import { Loading } from "../ui/Spinner";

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
      <TerminalStage frame={frame} live={live} error={error} />
    </div>
  );
}
