import { formatStepTime, formatTokens, KIND_NAMES, type Step } from "./steps";

type LineProps = {
  step: Step;
  marksTurn: boolean;
  chosen: boolean;
  onChoose: (step: Step) => void;
};

export function Line({ step, marksTurn, chosen, onChoose }: LineProps) {
  return (
    <button
      type="button"
      className="step"
      data-kind={step.kind}
      data-failed={step.failed}
      data-marks-turn={marksTurn}
      aria-current={chosen}
      onClick={() => onChoose(step)}
    >
      <span className="step-turn">
        {marksTurn && step.turn > 0 && (
          <>
            <span>Turn </span>
            {step.turn}
          </>
        )}
      </span>{" "}
      <span className="step-kind">{KIND_NAMES[step.kind]}</span>{" "}
      <span className="step-words">
        {step.failed && <span className="visually-hidden">Failed: </span>}
        <Words step={step} />
      </span>{" "}
      {step.output_tokens !== null && (
        <span className="step-figure step-tokens">
          {formatTokens(step.input_tokens)} in · {formatTokens(step.output_tokens)} out
        </span>
      )}{" "}
      {step.duration_ms !== null && (
        <span className="step-figure step-duration">{formatStepTime(step.duration_ms)}</span>
      )}
    </button>
  );
}

function Words({ step }: { step: Step }) {
  if (step.kind === "assistant" || step.kind === "user") {
    const absent = step.kind === "user" ? "(no text)" : "(tool calls only)";
    return <span className={step.summary ? "truncate" : "muted"}>{step.summary || absent}</span>;
  }
  return (
    <>
      <b>{step.label}</b>{" "}
      <span className={step.kind === "tool" ? "truncate step-arguments" : "truncate muted"}>
        {step.summary}
      </span>{" "}
      {step.result !== null && (
        <span className="truncate muted step-result">→ {step.result || "(no text)"}</span>
      )}
    </>
  );
}
