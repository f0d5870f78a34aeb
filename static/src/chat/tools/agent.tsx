import { Bot, ScrollText } from "lucide-react";
import type { ItemOf } from "../../api/types";
import { formatDuration, plural } from "../../lib/format";
import { FoldCard } from "../cards/FoldCard";
import { Fields, Prose, Refusal } from "./panes";
import { inputText, type ToolView } from "./view";

export const agentView: ToolView = {
  icon: Bot,
  verb(call) {
    if (call.member) return `Team member ${call.member}`;
    const type = inputText(call, "subagent_type");
    return type && type !== "general-purpose" ? `${type} agent` : "Agent";
  },
  target: (call) => inputText(call, "description"),
  wish: () => "start a subagent",
  result({ member, reports = [], duration_ms }) {
    const runs = reports.length > 1 && plural(reports.length, "run");
    const took = !runs && duration_ms !== undefined && formatDuration(duration_ms);
    return [member ? "idle" : "finished", runs || took].filter(Boolean).join(" · ");
  },
  // Once the subagent has started, its transcript begins with the prompt.
  Body: ({ call }) => (
    <>
      <Fields call={call} except={["description", "prompt", "subagent_type"]} />
      {!call.agent_id && <Prose text={inputText(call, "prompt")} />}
      <Refusal call={call} />
    </>
  ),
};

/** What each run ended with. Only a report that nothing has followed is unfolded. */
export function Reports({ item }: { item: ItemOf<"tool"> }) {
  const { reports = [], status } = item.data;
  const earlier = status === "running" ? reports : reports.slice(0, -1);
  const runs = earlier.map((report, index) => ({ report, run: index + 1 }));
  return (
    <>
      {runs.map(({ report, run }) => (
        <div key={run} className="card-steps">
          <FoldCard
            id={`${item.id}/run/${run}`}
            icon={ScrollText}
            verb={`Report of run ${run}`}
            target={report}
          >
            <Prose text={report} />
          </FoldCard>
        </div>
      ))}
      <Prose text={reports[earlier.length]} />
    </>
  );
}
