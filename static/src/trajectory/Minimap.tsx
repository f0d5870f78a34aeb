import { type KeyboardEvent, type PointerEvent, useMemo } from "react";
import { KIND_NAMES, type Step } from "./steps";

const LANES: Record<Step["kind"], number> = {
  system: 0,
  user: 0,
  context: 0,
  assistant: 1,
  tool: 2,
};
/** Of the mean duration: what a step that took no time still gets, so that it can be hit. */
const SHORTEST_SHARE = 0.15;
const KEY_MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

/** `left` and `right` are shares of the whole width. */
type Bar = { step: Step; left: number; right: number };

function layOut(steps: Step[], byDuration: boolean): Bar[] {
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const durations = steps.map(({ duration_ms }) => (byDuration ? (duration_ms ?? 0) : 1));
  const shortest = (sum(durations) / steps.length) * SHORTEST_SHARE || 1;
  const weights = durations.map((duration) => Math.max(duration, shortest));
  const total = sum(weights);
  let right = 0;
  return steps.map((step, index) => {
    const left = right;
    right += (weights[index] ?? 0) / total;
    return { step, left, right };
  });
}

/** One path for each colour keeps the page small. */
function toPaths(bars: Bar[]) {
  const paths = new Map<string, string>();
  for (const { step, left, right } of bars) {
    const colour = step.failed ? "failed" : step.kind;
    const width = right - left - Math.min((right - left) / 5, 0.002);
    const shape = `M${left} ${LANES[step.kind] + 0.15}h${width}v0.7h${-width}z`;
    paths.set(colour, (paths.get(colour) ?? "") + shape);
  }
  return [...paths];
}

type MinimapProps = {
  steps: Step[];
  byDuration: boolean;
  chosen?: Step;
  /** The positions of the first and last step in sight. */
  sight?: [number, number];
  onChoose: (step: Step) => void;
};

export function Minimap({ steps, byDuration, chosen, sight, onChoose }: MinimapProps) {
  const bars = useMemo(() => layOut(steps, byDuration), [steps, byDuration]);
  const paths = useMemo(() => toPaths(bars), [bars]);
  const index = steps.findIndex(({ id }) => id === chosen?.id);
  const inSight = bars.filter(
    ({ step }) => sight && step.position >= sight[0] && step.position <= sight[1],
  );

  function onPointerDown({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const bar = bars.findLast((candidate) => candidate.left <= (clientX - left) / width);
    if (bar) onChoose(bar.step);
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = KEY_MOVES[event.key];
    const step = move && steps[Math.min(Math.max(index + move, 0), steps.length - 1)];
    if (!step) return;
    event.preventDefault();
    onChoose(step);
  }

  return (
    <div className="minimap">
      <div className="minimap-lanes" aria-hidden>
        <span>Input</span>
        <span>Model</span>
        <span>Tools</span>
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label="Minimap"
        aria-valuemin={1}
        aria-valuemax={steps.length}
        aria-valuenow={Math.max(index, 0) + 1}
        aria-valuetext={chosen && `Turn ${chosen.turn}, ${KIND_NAMES[chosen.kind]}`}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
      >
        <svg viewBox="0 0 1 3" preserveAspectRatio="none" aria-hidden="true">
          <Band className="minimap-sight" from={inSight[0]} to={inSight.at(-1)} />
          {paths.map(([colour, path]) => (
            <path key={colour} data-kind={colour} d={path} />
          ))}
          <Band className="minimap-chosen" from={bars[index]} to={bars[index]} />
        </svg>
      </div>
    </div>
  );
}

function Band({ className, from, to }: { className: string; from?: Bar; to?: Bar }) {
  if (!from || !to) return null;
  return <rect className={className} x={from.left} width={to.right - from.left} height={3} />;
}
