import { ClipboardList } from "lucide-react";
import { Markdown } from "../../text/Markdown";
import { Button } from "../../ui/Button";
import { ErrorNote } from "../../ui/Callout";
import type { CardProps } from "../cards/props";
import { inputText } from "../tools/view";
import { useWholeItem } from "../useWholeItem";
import { askerOf } from "./asker";
import { OpenAsk } from "./OpenAsk";
import { Refusal, useRefusalDraft } from "./Refusal";
import { SettledAsk } from "./SettledAsk";
import { useAnswer } from "./useAnswer";

const OUTCOMES = {
  allow: "Plan approved",
  allow_session: "Plan approved, edits accepted",
  deny: "Plan sent back",
};

export function PlanCard(props: CardProps<"ask">) {
  const { item } = props;
  const answering = useAnswer(item);
  const [, setFeedback] = useRefusalDraft(item.id);
  const whole = useWholeItem(item);
  const plan = inputText(whole.item.data, "plan");

  if (item.data.outcome) {
    const heading = plan
      .trim()
      .split("\n", 1)[0]
      ?.replace(/^#+\s*/, "");
    return (
      <SettledAsk item={item} outcome={item.data.outcome} words={OUTCOMES} target={heading}>
        {plan && (
          <div className="card-text">
            <Markdown text={plan} />
          </div>
        )}
      </SettledAsk>
    );
  }

  const actions = (
    <Refusal
      askId={item.id}
      answering={answering}
      label="What should change?"
      action="Send feedback"
    >
      <div className="ask-actions">
        <Button tone="primary" onClick={() => answering.send({ decision: "allow" })}>
          Approve
        </Button>
        {props.canDrive && (
          <Button onClick={() => answering.send({ decision: "allow_session" })}>
            Approve and auto-accept edits
          </Button>
        )}
        <Button onClick={() => setFeedback("")}>Revise…</Button>
      </div>
    </Refusal>
  );
  return (
    <OpenAsk
      {...props}
      icon={ClipboardList}
      title={`${askerOf(item)} has a plan`}
      answering={answering}
      actions={actions}
    >
      {plan ? (
        <Markdown text={plan} />
      ) : (
        <p className="muted">Claude wants to leave plan mode and start work.</p>
      )}
      <ErrorNote error={whole.error && `This is only the start of the plan. ${whole.error}`} />
    </OpenAsk>
  );
}
