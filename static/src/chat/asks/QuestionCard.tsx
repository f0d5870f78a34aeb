import { MessageCircleQuestionMark } from "lucide-react";
import { useId } from "react";
import { guestMay } from "../../guest/guest";
import { useDraft } from "../../prompts/drafts";
import { Code } from "../../text/Code";
import { Button } from "../../ui/Button";
import { TextArea } from "../../ui/Field";
import type { CardProps } from "../cards/props";
import { useWholeItem } from "../useWholeItem";
import { askerOf } from "./asker";
import { OpenAsk } from "./OpenAsk";
import {
  answerOf,
  type Choice,
  NO_CHOICE,
  type Question,
  questionsOf,
  toggleLabel,
  toggleOther,
} from "./questions";
import { Refusal, useRefusalDraft } from "./Refusal";
import { SettledAsk } from "./SettledAsk";
import { useAnswer } from "./useAnswer";

const OUTCOMES = { allow: "Answered", deny: "Chose to chat" };

export function QuestionCard(props: CardProps<"ask">) {
  const { item, canDrive } = props;
  const { outcome, terminal_only } = item.data;
  const answering = useAnswer(item);
  const [choices = {}, setChoices] = useDraft<Record<number, Choice>>(`${item.id}/choices`);
  const [, setMessage] = useRefusalDraft(item.id);
  const whole = useWholeItem(item);
  const questions = questionsOf(whole.item.data.input);

  if (outcome) {
    const target = outcome.answers ? undefined : questions[0]?.question;
    const note = outcome.answers && <Answers questions={questions} answers={outcome.answers} />;
    return (
      <SettledAsk item={item} outcome={outcome} words={OUTCOMES} target={target} note={note} />
    );
  }

  const answers = Object.fromEntries(
    questions.map((one, index) => [one.question, answerOf(one, choices[index])]),
  );
  const complete = !whole.cut && Object.values(answers).every(Boolean);
  const submit = () => complete && answering.send({ decision: "allow", answers });
  const actions = (
    <Refusal
      askId={item.id}
      answering={answering}
      label="What do you want to tell or ask Claude?"
      action="Send"
    >
      <div className="ask-actions">
        <Button tone="primary" disabled={!complete} onClick={submit}>
          Submit
        </Button>
        <Button onClick={() => setMessage("")}>Chat about this</Button>
      </div>
    </Refusal>
  );
  const asked = questions.length > 1 ? `${questions.length} questions` : "a question";

  return (
    <OpenAsk
      {...props}
      icon={MessageCircleQuestionMark}
      title={`${askerOf(item)} has ${asked}`}
      answering={answering}
      actions={actions}
    >
      {questions.map((question, index) => (
        <QuestionFields
          key={question.question}
          question={question}
          choice={choices[index] ?? NO_CHOICE}
          disabled={!(canDrive || guestMay("approve")) || Boolean(terminal_only)}
          onChange={(choice) => setChoices({ ...choices, [index]: choice })}
          onEnter={submit}
        />
      ))}
    </OpenAsk>
  );
}

type QuestionFieldsProps = {
  question: Question;
  choice: Choice;
  disabled: boolean;
  onChange: (choice: Choice) => void;
  onEnter: () => void;
};

function QuestionFields({ question, choice, disabled, onChange, onEnter }: QuestionFieldsProps) {
  const control = { name: useId(), type: question.multiSelect ? "checkbox" : "radio" };
  const preview = question.options.find(({ label }) => label === choice.labels.at(-1))?.preview;
  return (
    <fieldset className="question" disabled={disabled}>
      <legend>
        {question.header && <span className="chip">{question.header}</span>}{" "}
        <span>{question.question}</span>
      </legend>
      {question.options.map(({ label, description }) => (
        <label key={label} className="option">
          <input
            {...control}
            checked={choice.labels.includes(label)}
            onChange={() => onChange(toggleLabel(question, choice, label))}
          />
          <span>{label}</span>
          {description && <span className="field-hint">{description}</span>}
        </label>
      ))}
      {preview && (
        <div className="card-panes">
          <Code text={preview} />
        </div>
      )}
      <label className="option">
        <input
          {...control}
          checked={choice.other !== undefined}
          onChange={() => onChange(toggleOther(question, choice))}
        />
        <span>Other…</span>
      </label>
      {choice.other !== undefined && (
        <TextArea
          autoFocus={choice.other === ""}
          aria-label="Your own answer"
          placeholder="Your own answer"
          value={choice.other}
          onChange={(event) => onChange({ ...choice, other: event.target.value })}
          onEnter={onEnter}
        />
      )}
    </fieldset>
  );
}

function Answers({
  questions,
  answers,
}: {
  questions: Question[];
  answers: Record<string, string>;
}) {
  return (
    <dl className="answers">
      {questions.map(({ question }) => (
        <div key={question}>
          <dt>{question}</dt>
          <dd>{answers[question]}</dd>
        </div>
      ))}
    </dl>
  );
}
