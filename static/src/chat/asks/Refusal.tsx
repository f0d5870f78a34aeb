import type { ReactNode } from "react";
import { useDraft } from "../../prompts/drafts";
import { Button } from "../../ui/Button";
import { TextArea } from "../../ui/Field";
import type { Answering } from "./useAnswer";

/** The words that go with a refusal: undefined until the user chooses to write some. */
export function useRefusalDraft(askId: string) {
  return useDraft<string>(`${askId}/message`);
}

type RefusalProps = {
  askId: string;
  answering: Answering;
  label: string;
  action: string;
  /** Stands in the form's place until a refusal is begun. */
  children: ReactNode;
};

export function Refusal({ askId, answering, label, action, children }: RefusalProps) {
  const [message, setMessage] = useRefusalDraft(askId);
  if (message === undefined) return children;

  const send = () => answering.send({ decision: "deny", message: message.trim() || undefined });
  return (
    <>
      <TextArea
        autoFocus={message === ""}
        aria-label={label}
        placeholder={label}
        value={message}
        onChange={(event) => setMessage(event.target.value)}
        onEnter={send}
      />
      <div className="ask-actions">
        <Button tone="primary" onClick={send}>
          {action}
        </Button>
        <Button onClick={() => setMessage(undefined)}>Cancel</Button>
      </div>
    </>
  );
}
