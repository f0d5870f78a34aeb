import { RotateCw } from "lucide-react";
import { api, call } from "../../api/client";
import { formatCost, formatDateTime, formatDuration } from "../../lib/format";
import { useAction } from "../../lib/useAction";
import { Button } from "../../ui/Button";
import { Callout, ErrorNote } from "../../ui/Callout";
import type { CardProps } from "./props";

const OUTCOMES = { done: "Done", interrupted: "Stopped", failed: "Failed" };

export function TurnLine(props: CardProps<"turn_end">) {
  const { item } = props;
  const { outcome, retried, duration_ms, cost_usd, context_percent } = item.data;
  const facts = [
    OUTCOMES[outcome],
    retried && "sent again",
    duration_ms !== undefined && formatDuration(duration_ms),
    cost_usd !== undefined && formatCost(cost_usd),
    context_percent !== undefined && `ctx ${Math.round(context_percent)}%`,
  ];
  return (
    <>
      {outcome === "failed" && <TurnFailure {...props} />}
      <p className="turn-line" title={formatDateTime(item.at)}>
        {facts.filter(Boolean).join(" · ")}
      </p>
    </>
  );
}

function TurnFailure({ item, retryable, canDrive }: CardProps<"turn_end">) {
  const retry = useAction(() =>
    call(api.POST("/items/{item}/retry", { params: { path: { item: item.id } } })),
  );
  const offered = retryable && canDrive;
  const button = (
    <Button small icon={RotateCw} disabled={retry.pending} onClick={() => retry.run()}>
      Retry
    </Button>
  );
  return (
    <>
      <Callout tone="bad" action={offered && button}>
        {item.text || "The turn failed."}
      </Callout>
      {offered && <ErrorNote error={retry.error} />}
    </>
  );
}
