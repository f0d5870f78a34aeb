import { Button } from "../../ui/Button";
import type { CardProps } from "../cards/props";
import { useFold } from "../folds";
import { FullInput } from "../tools/panes";
import { viewOf } from "../tools/registry";
import { ToolBody } from "../tools/ToolCard";
import { inputText } from "../tools/view";
import { useWholeItem } from "../useWholeItem";
import { askerOf } from "./asker";
import { OpenAsk } from "./OpenAsk";
import { Refusal, useRefusalDraft } from "./Refusal";
import { SettledAsk } from "./SettledAsk";
import { type Answering, useAnswer } from "./useAnswer";

const OUTCOMES = {
  allow: "Allowed",
  allow_session: "Allowed for the session",
  remember: "Allowed and remembered",
  deny: "Denied",
};

const LASTING_CHOICES = [
  { decision: "allow_session", label: "Allow for session" },
  { decision: "remember", label: "Allow and remember" },
] as const;

export function PermissionCard(props: CardProps<"ask">) {
  const { item, folder } = props;
  const { data } = item;
  const view = viewOf(data.tool);
  const answering = useAnswer(item);
  const [full, toggleFull] = useFold(`${item.id}/input`);
  const whole = useWholeItem(item, full).item;

  // Seen only if the call has no row of its own, as a subagent's has not.
  if (data.outcome) {
    const whose = data.agent === undefined ? "" : "a subagent’s ";
    const target = `${whose}${view.verb(data)} ${view.target(data, folder)}`;
    return (
      <SettledAsk item={item} outcome={data.outcome} words={OUTCOMES} target={target}>
        <ToolBody item={item} folder={folder} />
      </SettledAsk>
    );
  }

  const purpose = inputText(data, "description");
  return (
    <OpenAsk
      {...props}
      icon={view.icon}
      title={`${askerOf(item)} wants to ${view.wish(data, folder)}`}
      answering={answering}
      actions={<Choices {...props} answering={answering} />}
    >
      <div>
        {purpose && <p className="ask-purpose">{purpose}</p>}
        <div className="card-panes">
          <ToolBody item={item} folder={folder} />
          {full && <FullInput call={whole.data} />}
        </div>
        <button type="button" className="ask-link" aria-expanded={full} onClick={toggleFull}>
          {full ? "Hide full input" : "Show full input"}
        </button>
      </div>
    </OpenAsk>
  );
}

function Choices({ item, canDrive, answering }: CardProps<"ask"> & { answering: Answering }) {
  const [, setReason] = useRefusalDraft(item.id);
  // A link may answer, but not change the session's rules.
  const lasting = LASTING_CHOICES.filter(({ decision }) => canDrive && item.data[decision]);
  return (
    <Refusal
      askId={item.id}
      answering={answering}
      label="Tell Claude why, or what to do instead"
      action="Deny"
    >
      <div className="ask-actions">
        <Button tone="primary" onClick={() => answering.send({ decision: "allow" })}>
          Allow
        </Button>
        <Button tone="danger" onClick={() => answering.send({ decision: "deny" })}>
          Deny
        </Button>
        <Button tone="quiet" onClick={() => setReason("")}>
          Deny with a reason…
        </Button>
      </div>
      {lasting.length > 0 && (
        <div className="ask-lasting">
          {lasting.map(({ decision, label }) => (
            <button key={decision} type="button" onClick={() => answering.send({ decision })}>
              <span>{label}</span>
              <span className="field-hint">{item.data[decision]}</span>
            </button>
          ))}
        </div>
      )}
    </Refusal>
  );
}
