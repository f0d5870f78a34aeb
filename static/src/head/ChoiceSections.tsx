import { Check, Clock, Lock } from "lucide-react";
import { useState } from "react";
import type { PermissionMode, Session } from "../api/types";
import { plural } from "../lib/format";
import { isInTurn } from "../sessions/actions";
import { canDrive } from "../sessions/store";
import { EFFORTS, MODELS, PERMISSION_MODES } from "../start/choices";
import { useModeConfirmation } from "../start/useModeConfirmation";
import { Button } from "../ui/Button";
import { Callout } from "../ui/Callout";
import { Confirm } from "../ui/Dialog";
import {
  backgroundCount,
  changeChoices,
  modelIsPending,
  runningChoices,
  wantedChoices,
} from "./choices";

const HOLDS = {
  turn: { why: "Takes effect when this turn ends.", force: undefined },
  background: {
    why: "Waits for the background work, which a restart would stop.",
    force: "Stop it and switch",
  },
  terminal: {
    why: "Waits for the text or dialog in the terminal, which a restart would drop.",
    force: "Drop it and switch",
  },
};

function PendingNote({ session, onCancel }: { session: Session; onCancel: () => void }) {
  const hold = session.stats?.switch_hold && HOLDS[session.stats.switch_hold];
  if (!hold) return <Callout icon={Clock}>Restarting Claude on the new choice…</Callout>;
  return (
    <>
      <Callout icon={Clock}>{hold.why}</Callout>
      {canDrive(session) && (
        <div className="row">
          {hold.force && (
            <Button small tone="danger" onClick={() => changeChoices(session, { force: true })}>
              {hold.force}
            </Button>
          )}
          <Button small onClick={onCancel}>
            Keep as it is
          </Button>
        </div>
      )}
    </>
  );
}

type OptionsProps<Value> = {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  disabled: boolean;
  onChoose: (value: Value) => void;
};

/** Buttons, since the arrow keys of a radio group would restart Claude at every step. */
function Options<Value extends string>(props: OptionsProps<Value>) {
  const { label, options, value, disabled, onChoose } = props;
  const isListed = options.some((option) => option.value === value);
  return (
    <fieldset disabled={disabled}>
      <legend className="fact-title">{label}</legend>
      <div className="choice-options">
        {(isListed ? options : [...options, { value, label: value }]).map((option) => (
          <Button
            key={option.value}
            small
            aria-pressed={option.value === value}
            onClick={() => onChoose(option.value)}
          >
            {option.label}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

export function ModelSection({ session }: { session: Session }) {
  const wanted = wantedChoices(session);
  const { permission_mode: _, ...running } = runningChoices(session);
  const disabled = !canDrive(session);
  return (
    <div className="fact-section">
      <Options
        label="Model"
        options={MODELS}
        value={wanted.model}
        disabled={disabled}
        onChoose={(model) => changeChoices(session, { model })}
      />
      <Options
        label="Effort"
        options={EFFORTS}
        value={wanted.effort}
        disabled={disabled}
        onChoose={(effort) => changeChoices(session, { effort })}
      />
      {modelIsPending(session) ? (
        <PendingNote session={session} onCancel={() => changeChoices(session, running)} />
      ) : (
        <p className="fact-hint">
          {disabled
            ? "Only the session’s owner can change these."
            : "For this session only. Claude restarts between turns and keeps the conversation."}
        </p>
      )}
      {!disabled && (
        <p className="fact-hint">
          A switch ends what Claude left running, even with nohup, and approvals given in the
          terminal.
        </p>
      )}
    </div>
  );
}

export function ModeSection({ session }: { session: Session }) {
  const [forced, setForced] = useState<PermissionMode>();
  const running = runningChoices(session).permission_mode;
  const wanted = wantedChoices(session).permission_mode;
  const locked = isInTurn(session);
  const change = (permission_mode: PermissionMode, force?: boolean) =>
    changeChoices(session, { permission_mode, force });
  const modes = useModeConfirmation((mode) =>
    backgroundCount(session) > 0 && mode !== running ? setForced(mode) : change(mode),
  );

  return (
    <div className="fact-section">
      <fieldset disabled={locked || !canDrive(session)}>
        <legend className="fact-title">Permissions</legend>
        {Object.entries(PERMISSION_MODES).map(([mode, { label, hint }]) => (
          <button
            key={mode}
            type="button"
            className="mode-option"
            aria-pressed={mode === wanted}
            onClick={() => mode !== wanted && modes.choose(mode as PermissionMode)}
          >
            <span className="grow">
              {label}
              <span className="fact-hint">{hint}</span>
            </span>
            {mode === wanted && <Check />}
          </button>
        ))}
      </fieldset>
      {wanted !== running && <PendingNote session={session} onCancel={() => change(running)} />}
      {locked && <Callout icon={Lock}>The mode is locked until this turn ends.</Callout>}
      {canDrive(session) && !locked && (
        <p className="fact-hint">A change restarts Claude, which ends what it left running.</p>
      )}
      {modes.confirmation}
      {forced && (
        <Confirm
          title="Stop the background work?"
          action="Stop it and switch"
          onConfirm={() => change(forced, true)}
          onClose={() => setForced(undefined)}
        >
          Claude restarts in order to change its mode, which ends{" "}
          {plural(backgroundCount(session), "background task")}.
        </Confirm>
      )}
    </div>
  );
}
