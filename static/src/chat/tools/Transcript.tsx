import { MessagesSquare } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { Button } from "../../ui/Button";
import { ErrorNote } from "../../ui/Callout";
import { Spinner } from "../../ui/Spinner";
import { FoldLine } from "../cards/FoldCard";
import type { CardProps } from "../cards/props";
import { ItemRow } from "../cards/registry";
import { setFolds, transcriptFold, useFold } from "../folds";
import { type Target, useConversation } from "../store";
import { useTranscript } from "./useTranscript";

/** The list goes on correcting its place while the rows around a jump are measured. */
const SETTLING_MS = 500;

/** A card that scrolls back into sight must not jump again. */
const reached = new WeakSet<Target>();

function holdInSight(step: Element, until: number) {
  step.scrollIntoView({ block: "center" });
  if (performance.now() < until) requestAnimationFrame(() => holdInSight(step, until));
}

/** Open from the start while there is no report to read instead. */
export function Transcript(props: CardProps<"tool">) {
  const { id, data } = props.item;
  const [open, toggle] = useFold(transcriptFold(id), !data.reports?.length);
  if (!data.agent_id && data.status !== "running") return null;
  return (
    <section className="card-steps" aria-label="Transcript">
      <FoldLine icon={MessagesSquare} verb="Transcript" open={open} onToggle={toggle} />
      {open && <Steps {...props} />}
    </section>
  );
}

function Steps({ item, folder, canDrive }: CardProps<"tool">) {
  const { items, showOlder, pending, error } = useTranscript(item);
  const { target } = useConversation(item.session_id);
  const depth = target?.path.indexOf(item.id) ?? -1;
  const wanted = depth < 0 ? undefined : target?.path[depth + 1];
  const found = items?.some(({ id }) => id === wanted);
  const isGoal = found && wanted === target?.path.at(-1);
  const goal = useRef<HTMLDivElement>(null);

  // It must not fold under the reader when the report comes.
  useEffect(() => setFolds([transcriptFold(item.id)], true), [item.id]);

  const seek = useEffectEvent(() => showOlder?.());
  const seeking = wanted !== undefined && found === false && !pending && !error;
  useEffect(() => {
    if (seeking) seek();
  }, [seeking]);
  useEffect(() => {
    if (!isGoal || !goal.current || target?.why !== "link" || reached.has(target)) return;
    reached.add(target);
    holdInSight(goal.current, performance.now() + SETTLING_MS);
  }, [isGoal, target]);

  return (
    <div className="steps">
      <ErrorNote error={error} />
      {showOlder && (
        <Button small disabled={pending} onClick={showOlder}>
          Show earlier steps
        </Button>
      )}
      {!items && !error && <Spinner />}
      {items?.length === 0 && <p className="muted">The subagent has recorded nothing yet.</p>}
      {items?.map((step) => (
        <div key={step.id} ref={step.id === wanted ? goal : undefined} data-item={step.id}>
          <ItemRow item={step} folder={folder} canDrive={canDrive} />
        </div>
      ))}
    </div>
  );
}
