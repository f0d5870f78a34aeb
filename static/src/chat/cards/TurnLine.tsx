import { formatCost, formatDateTime, formatDuration } from "../../lib/format";
import { Callout } from "../../ui/Callout";
import type { CardProps } from "./props";

const OUTCOMES = { done: "Done", interrupted: "Stopped", failed: "Failed" };

export function TurnLine({ item }: CardProps<"turn_end">) {
  const { outcome, duration_ms, cost_usd, context_percent } = item.data;
  const facts = [
    OUTCOMES[outcome],
    duration_ms !== undefined && formatDuration(duration_ms),
    cost_usd !== undefined && formatCost(cost_usd),
    context_percent !== undefined && `ctx ${Math.round(context_percent)}%`,
  ];
  return (
    <>
      {outcome === "failed" && item.text && <Callout tone="bad">{item.text}</Callout>}
      <p className="turn-line" title={formatDateTime(item.at)}>
        {facts.filter(Boolean).join(" · ")}
      </p>
    </>
  );
}
