import { Bot, Eye, type LucideIcon, Terminal } from "lucide-react";
import type { Session } from "../api/types";
import { CallRow } from "../panels/CallRow";
import { type Call, isAgent, isWatch, useCalls } from "../panels/calls";
import { backgroundCount } from "./choices";

export type Work = { title: string; icon: LucideIcon; calls: Call[] };

/** What runs beside the conversation, by kind. */
export function useWork(session: Session): Work[] {
  const { rows = [] } = useCalls(backgroundCount(session) > 0 ? session.id : undefined, {
    running: true,
  });
  const others = rows.filter((call) => call.data.background && !isAgent(call));
  const shells = others.filter((call) => !isWatch(call));
  return [
    { title: "Running agents", icon: Bot, calls: rows.filter(isAgent) },
    { title: "Running shells", icon: Terminal, calls: shells },
    { title: "Watches", icon: Eye, calls: others.filter(isWatch) },
  ].filter(({ calls }) => calls.length > 0);
}

export function WorkSection({ session, work }: { session: Session; work: Work }) {
  return (
    <div className="fact-section">
      <h2 className="fact-title">{work.title}</h2>
      <ul className="plain-list entries">
        {work.calls.map((call) => (
          <CallRow key={call.id} session={session} call={call} />
        ))}
      </ul>
    </div>
  );
}
