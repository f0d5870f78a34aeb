import { SquareTerminal } from "lucide-react";
import { memo } from "react";
import type { Session } from "../api/types";
import { Link } from "../app/Link";
import { sessionPath } from "../app/route";
import { formatAgo } from "../lib/format";
import { baseName } from "../lib/paths";
import { resumeSession } from "./actions";
import { Status } from "./Status";
import { canDrive } from "./store";
import { WorkMark } from "./WorkMark";

/** An idle session's activity is the start of an answer, as the agent wrote it. */
const MARKDOWN_MARKS = /(?<!\S)(#+|>) |\*\*|`|\|[-:| ]*/g;

function detailOf(session: Session, now: number): string {
  const folder = baseName(session.folder ?? "");
  if (session.status === "needs_you") return folder;
  if (session.status === "ended" && session.ended_at) {
    return `${formatAgo(session.ended_at, now)} · ${folder}`;
  }
  const activity = session.activity ?? "";
  return session.status === "idle" ? activity.replace(MARKDOWN_MARKS, "") : activity;
}

type SessionRowProps = { session: Session; open: boolean; now: number };

export const SessionRow = memo(function SessionRow({ session, open, now }: SessionRowProps) {
  const resumable = session.status === "ended" && canDrive(session);
  return (
    <li>
      <Link
        className="session-row"
        to={sessionPath(session.id)}
        data-status={session.status}
        aria-current={open ? "page" : undefined}
        onDoubleClick={resumable ? () => resumeSession(session) : undefined}
      >
        <span className="row">
          <span className="session-row-name grow truncate">{session.name}</span>
          {session.kind === "shell" && <SquareTerminal className="muted" />}
          <WorkMark session={session} />
          {Boolean(session.open_asks) && <span className="count">{session.open_asks}</span>}
        </span>
        <span className="session-row-detail row">
          <Status session={session} />
          <span className="truncate">{detailOf(session, now)}</span>
        </span>
      </Link>
    </li>
  );
});
