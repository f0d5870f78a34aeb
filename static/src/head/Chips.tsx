import type { Session } from "../api/types";
import { formatCost } from "../lib/format";
import { PERMISSION_MODES } from "../start/choices";

const CONTEXT_TIGHT_PERCENT = 80;

export function Chips({ session }: { session: Session }) {
  if (session.kind === "shell") return null;
  const { model_name, effort, context_percent, cost_usd } = session.stats ?? {};
  const mode = PERMISSION_MODES[session.permission_mode ?? "default"];
  return (
    <div className="chips">
      {mode !== PERMISSION_MODES.default && (
        <span className="chip" title={mode.hint} data-warn={Boolean(mode.warning)}>
          {mode.label}
        </span>
      )}
      {model_name && (
        <span className="chip" title="Model and effort">
          {effort ? `${model_name} · ${effort}` : model_name}
        </span>
      )}
      {context_percent !== undefined && (
        <span
          className="chip"
          title="How much of the context window is used"
          data-warn={context_percent >= CONTEXT_TIGHT_PERCENT}
        >
          ctx {Math.round(context_percent)}%
        </span>
      )}
      {cost_usd !== undefined && (
        <span className="chip" title="Cost so far">
          {formatCost(cost_usd)}
        </span>
      )}
    </div>
  );
}
