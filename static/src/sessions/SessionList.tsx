import "./SessionList.css";
import { Folder } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { currentUser } from "../account/me";
import type { Session } from "../api/types";
import { Welcome } from "../app/Home";
import { useOpenSessionId } from "../app/route";
import { baseName, withTilde } from "../lib/paths";
import { useAction } from "../lib/useAction";
import { useNow } from "../lib/useNow";
import { useIsPhone } from "../lib/viewport";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Loading } from "../ui/Spinner";
import { groupSessions } from "./order";
import { SessionRow } from "./SessionRow";
import { loadMoreSessions, useSessions } from "./store";

const CLOCK_MS = 30_000;

export function SessionList() {
  const { byId, loaded, nextCursor, error } = useSessions();
  const { needsYou, folders, ended } = useMemo(() => groupSessions(byId.values()), [byId]);
  const more = useAction(loadMoreSessions);
  const phone = useIsPhone();

  if (!loaded && !error) return <Loading />;
  if (loaded && byId.size === 0 && phone) return <Welcome />;

  const names = folders.map(([folder]) => baseName(folder));
  function folderLabel(folder: string) {
    const unique = names.indexOf(baseName(folder)) === names.lastIndexOf(baseName(folder));
    const path = withTilde(folder, currentUser().home);
    return unique && path !== "~" ? baseName(folder) : path;
  }

  return (
    <div className="session-list">
      {loaded && byId.size === 0 && <p className="session-list-empty">No sessions yet</p>}
      <Group sessions={needsYou}>Needs you</Group>
      {folders.map(([folder, live]) => (
        <Group key={folder} sessions={live}>
          <Folder />
          <span className="truncate" title={folder}>
            {folderLabel(folder)}
          </span>
        </Group>
      ))}
      <Group sessions={ended}>Resumable</Group>
      <ErrorNote error={error ?? more.error} />
      {nextCursor && (
        <Button tone="quiet" disabled={more.pending} onClick={() => more.run()}>
          Show older sessions
        </Button>
      )}
    </div>
  );
}

function Group({ sessions, children }: { sessions: Session[]; children: ReactNode }) {
  const openId = useOpenSessionId();
  const now = useNow(CLOCK_MS);
  if (sessions.length === 0) return null;
  return (
    <section className="session-group">
      <h2>{children}</h2>
      <ul className="plain-list">
        {sessions.map((session) => (
          <SessionRow key={session.id} session={session} open={session.id === openId} now={now} />
        ))}
      </ul>
    </section>
  );
}
