import { Eraser, FoldVertical } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Schemas, Session } from "../api/types";
import { formatCost, formatDateTime } from "../lib/format";
import { sendPrompt } from "../prompts/outbox";
import { canDrive } from "../sessions/store";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { useCloseFacts } from "./Chip";

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function ContextSection({ session }: { session: Session }) {
  const [clearing, setClearing] = useState(false);
  const close = useCloseFacts();
  const { context_tokens: used, context_size: size, context_percent = 0 } = session.stats ?? {};
  const tokens = (count: number) => `${count.toLocaleString()} tokens`;

  function run(command: string) {
    sendPrompt(session.id, command);
    close();
  }
  return (
    <div className="fact-section">
      <h2 className="fact-title">Context</h2>
      {used && size ? (
        <>
          <progress aria-label="Context used" max={100} value={context_percent} />
          <dl className="facts">
            <Fact name="Used">{tokens(used)}</Fact>
            <Fact name="Free">{tokens(Math.max(size - used, 0))}</Fact>
            <Fact name="Window">{tokens(size)}</Fact>
          </dl>
        </>
      ) : (
        <p className="fact-hint">Claude measures it with its next answer.</p>
      )}
      {canDrive(session) && (
        <div className="row">
          <Button small icon={FoldVertical} onClick={() => run("/compact")}>
            Compact
          </Button>
          <Button small icon={Eraser} onClick={() => setClearing(true)}>
            Clear
          </Button>
        </div>
      )}
      {clearing && (
        <Confirm
          title="Clear the conversation?"
          action="Clear conversation"
          onConfirm={() => run("/clear")}
          onClose={() => setClearing(false)}
        >
          Claude forgets everything so far. You can still read it here and in History.
        </Confirm>
      )}
    </div>
  );
}

export function Lines({ session }: { session: Session }) {
  const { lines_added = 0, lines_removed = 0 } = session.stats ?? {};
  return (
    <span>
      <span className="tone-good">+{lines_added.toLocaleString()}</span>{" "}
      <span className="tone-bad">−{lines_removed.toLocaleString()}</span>
    </span>
  );
}

function Limit({ name, limit }: { name: string; limit?: Schemas["UsageLimit"] }) {
  if (!limit || Date.parse(limit.resets_at) < Date.now()) return null;
  return (
    <Fact name={name}>
      {Math.round(limit.percent)}% until {formatDateTime(limit.resets_at)}
    </Fact>
  );
}

export function CostSection({ session }: { session: Session }) {
  const { cost_usd = 0, five_hour_limit, seven_day_limit } = session.stats ?? {};
  return (
    <div className="fact-section">
      <h2 className="fact-title">Usage</h2>
      <dl className="facts">
        <Fact name="Cost">{formatCost(cost_usd)}</Fact>
        <Fact name="Lines changed">
          <Lines session={session} />
        </Fact>
        <Limit name="5-hour limit" limit={five_hour_limit} />
        <Limit name="Weekly limit" limit={seven_day_limit} />
      </dl>
      <p className="fact-hint">Claude Code’s own count, since the last clear.</p>
    </div>
  );
}
