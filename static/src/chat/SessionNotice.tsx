import { BellRing } from "lucide-react";
import type { Session } from "../api/types";
import { useLocation } from "../app/route";
import { openPanel } from "../panels/registry";
import { canDrive } from "../sessions/store";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";

/** The one thing to know about the session before typing into it. */
export function SessionNotice({ session, onShowAsk }: { session: Session; onShowAsk: () => void }) {
  const { status, attention, open_asks: asks = 0, end_reason, end_message } = session;
  const terminalOpen = useLocation(({ route }) => "panel" in route && route.panel === "terminal");

  if (status === "ended" && end_reason === "lost") {
    return <Callout>{end_message ?? "The server stopped while this session ran."}</Callout>;
  }
  if (status === "ended" && end_message) {
    return <Callout tone={end_reason === "failed" ? "bad" : "plain"}>{end_message}</Callout>;
  }
  if (attention) {
    // The terminal gives the reason itself.
    if (terminalOpen) return null;
    const open = (
      <Button small onClick={() => openPanel(session, "terminal")}>
        Open the terminal
      </Button>
    );
    return (
      <Callout tone="needs" action={canDrive(session) && open}>
        {attention}
      </Callout>
    );
  }
  if (asks === 0) return null;
  const show = (
    <Button small onClick={onShowAsk}>
      Show
    </Button>
  );
  const who = canDrive(session) ? "Claude needs you" : "Claude needs the session’s owner";
  return (
    <Callout tone="needs" icon={BellRing} action={show}>
      {asks > 1 ? `${who}: ${asks} requests` : who}
    </Callout>
  );
}
