import "./WorkMark.css";
import { Bot } from "lucide-react";
import type { Session } from "../api/types";
import { plural } from "../lib/format";

/** The subagents that run now, or else how many the session has run in all. */
export function WorkMark({ session }: { session: Session }) {
  const { agents_running = 0, agents_total = 0 } = session.stats ?? {};
  if (agents_running + agents_total === 0) return null;
  const count = agents_running || agents_total;
  const label = `${plural(count, "agent")} ${agents_running ? "running" : "in all"}`;
  return (
    <span
      className="work-mark"
      role="img"
      aria-label={label}
      title={label}
      data-live={agents_running > 0}
    >
      <Bot />
      {count}
    </span>
  );
}
