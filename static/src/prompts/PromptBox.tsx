import "./PromptBox.css";
import { ArrowUp } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Session } from "../api/types";
import { useLocation } from "../app/route";
import { keepFocus } from "../lib/keys";
import { useShortcut } from "../lib/useShortcut";
import { isTouch } from "../lib/viewport";
import { IconButton } from "../ui/Button";
import { Form, TextArea } from "../ui/Field";
import { useDraft } from "./drafts";
import { sendPrompt } from "./outbox";

const PLACEHOLDERS = {
  starting: "Message Claude",
  idle: "Message Claude",
  working: "Queue a message for Claude",
  needs_you: "Queue a message for Claude",
  ended: "Send a message to resume",
};

export function PromptBox({ session, onSent }: { session: Session; onSent: () => void }) {
  const [text = "", setText] = useDraft<string>(session.id);
  const form = useRef<HTMLFormElement>(null);
  const panelOpen = useLocation(({ route }) => "panel" in route && route.panel !== undefined);
  const blank = text.trim() === "";

  useShortcut({ key: "i" }, () => focusEnd(form.current));
  useEffect(() => {
    // A phone's keyboard would cover what the user came to read.
    if (!panelOpen && !isTouch() && !useLocation.getState().keepFocus) focusEnd(form.current);
  }, [panelOpen]);

  function send() {
    if (blank) return;
    sendPrompt(session.id, text);
    setText(undefined);
    onSent();
  }

  return (
    <Form ref={form} className="prompt-box" onSubmit={send}>
      <TextArea
        className="grow"
        aria-label="Prompt"
        placeholder={PLACEHOLDERS[session.status]}
        enterKeyHint="send"
        value={text}
        onChange={(event) => setText(event.target.value || undefined)}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        onEnter={send}
      />
      <IconButton
        type="submit"
        tone="primary"
        icon={ArrowUp}
        label="Send"
        disabled={blank}
        onMouseDown={keepFocus}
      />
    </Form>
  );
}

function focusEnd(form: HTMLFormElement | null) {
  const area = form?.querySelector("textarea");
  area?.focus();
  area?.setSelectionRange(area.value.length, area.value.length);
}
