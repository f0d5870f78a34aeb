import { MessagesSquare, Plus, SearchX, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { canStartSessions } from "../account/me";
import { useSessions } from "../sessions/store";
import { openStartDialog } from "../start/open";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/EmptyState";
import { navigate } from "./route";

export function Home() {
  const loaded = useSessions((state) => state.loaded);
  const empty = useSessions((state) => state.byId.size === 0);
  if (!loaded) return null;
  if (empty) return <Welcome />;
  return (
    <EmptyState icon={MessagesSquare} title="Pick a session">
      Those that need you are at the top of the list. Press <kbd>?</kbd> for shortcuts.
    </EmptyState>
  );
}

export function Welcome() {
  if (!canStartSessions()) {
    return (
      <EmptyState icon={MessagesSquare} title="Nothing is shared with you yet">
        Sessions appear here once you are a member of their project.
      </EmptyState>
    );
  }
  const actions = (
    <>
      <Button tone="primary" icon={Plus} onClick={() => openStartDialog("claude")}>
        Start Claude
      </Button>
      <Button icon={SquareTerminal} onClick={() => openStartDialog("shell")}>
        Open a shell
      </Button>
    </>
  );
  return (
    <EmptyState icon={MessagesSquare} title="Start your first session" actions={actions}>
      Claude works in a folder on this server, and carries on when you close the tab.
    </EmptyState>
  );
}

export function NotFound({ title, children }: { title: string; children: ReactNode }) {
  const back = <Button onClick={() => navigate("")}>Go to the list</Button>;
  return (
    <EmptyState icon={SearchX} title={title} actions={back}>
      {children}
    </EmptyState>
  );
}
