import "./facts.css";
import { Bot, Clock } from "lucide-react";
import type { Session } from "../api/types";
import { Link } from "../app/Link";
import { sessionPath } from "../app/route";
import { formatCost, plural } from "../lib/format";
import { PERMISSION_MODES } from "../start/choices";
import { Chip } from "./Chip";
import { ModelSection, ModeSection } from "./ChoiceSections";
import { ContextRing, contextIsTight } from "./ContextRing";
import { modelIsPending, modelLabel, wantedChoices } from "./choices";
import { ContextSection, CostSection, Lines } from "./UsageSections";
import { useWork, WorkSection } from "./work";

export default function Chips({ session }: { session: Session }) {
  const { context_percent = 0, cost_usd, lines_added, lines_removed } = session.stats ?? {};
  return (
    <div className="chips">
      <WorkChips session={session} />
      <ChoiceChips session={session} />
      <Chip
        title="Context"
        tone={contextIsTight(session) ? "warn" : undefined}
        label={
          <>
            <ContextRing session={session} />
            ctx {session.stats?.context_tokens ? `${Math.round(context_percent)}%` : "–"}
          </>
        }
      >
        <ContextSection session={session} />
      </Chip>
      {cost_usd !== undefined && (
        <Chip
          title="Usage"
          label={
            <>
              {formatCost(cost_usd)}
              {Boolean(lines_added || lines_removed) && <Lines session={session} />}
            </>
          }
        >
          <CostSection session={session} />
        </Chip>
      )}
    </div>
  );
}

function WorkChips({ session }: { session: Session }) {
  const { agents_running, agents_total = 0 } = session.stats ?? {};
  const chips = useWork(session).map((work) => (
    <Chip
      key={work.title}
      title={work.title}
      tone="live"
      label={
        <>
          <work.icon /> {work.calls.length}
        </>
      }
    >
      <WorkSection session={session} work={work} />
    </Chip>
  ));
  return (
    <>
      {!agents_running && agents_total > 0 && (
        <Link className="chip" to={`${sessionPath(session.id, "index")}?tab=agents`}>
          <Bot /> {plural(agents_total, "agent")}
        </Link>
      )}
      {chips}
    </>
  );
}

function Pending() {
  return (
    <>
      <Clock />
      <span className="visually-hidden">pending </span>
    </>
  );
}

function ChoiceChips({ session }: { session: Session }) {
  const mode = PERMISSION_MODES[wantedChoices(session).permission_mode];
  const modeIsPending = session.pending?.permission_mode !== undefined;
  const modeTone = mode.warning ? "warn" : undefined;
  return (
    <>
      <Chip
        title="Permissions"
        tone={modeIsPending ? "pending" : modeTone}
        label={
          <>
            {modeIsPending && <Pending />}
            {mode.label}
          </>
        }
      >
        <ModeSection session={session} />
      </Chip>
      <Chip
        title="Model and effort"
        tone={modelIsPending(session) ? "pending" : undefined}
        label={
          <>
            {modelIsPending(session) && <Pending />}
            <span className="truncate">{modelLabel(session)}</span>
          </>
        }
      >
        <ModelSection session={session} />
      </Chip>
    </>
  );
}
