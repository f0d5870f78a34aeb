import "./PromptBox.css";
import { ArrowUp } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Session } from "../api/types";
import { useLocation } from "../app/route";
import { hasMod, keepFocus } from "../lib/keys";
import { useShortcut } from "../lib/useShortcut";
import { isTouch } from "../lib/viewport";
import { IconButton } from "../ui/Button";
import { Form, TextArea } from "../ui/Field";
import { AttachButton } from "./attachments/AttachButton";
import { AttachmentChips } from "./attachments/Chips";
import { type Picked, pastesFiles, pickTransfer } from "./attachments/picks";
import { attach } from "./attachments/store";
import { useFileDrop } from "./attachments/useFileDrop";
import { hurryQueue } from "./queue/actions";
import { isSendKey, useSendKey } from "./sendKey";
import { SuggestionList } from "./suggestions/SuggestionList";
import { useSuggestions } from "./suggestions/useSuggestions";
import { usePromptDraft } from "./usePromptDraft";

const PLACEHOLDERS = {
  starting: "Message Claude",
  idle: "Message Claude",
  working: "Queue a message for Claude",
  needs_you: "Queue a message for Claude",
  ended: "Send a message to resume",
};

export function PromptBox({ session, onSent }: { session: Session; onSent: () => void }) {
  const { text, setText, chips, sendable, awaitsUploads, send } = usePromptDraft(
    session.id,
    onSent,
  );
  const form = useRef<HTMLFormElement>(null);
  const [caret, setCaret] = useState<number>();
  const [sendKey] = useSendKey();
  const suggestions = useSuggestions(session, text, caret, edit);
  const dropping = useFileDrop(form, onPick);
  const panelOpen = useLocation(({ route }) => "panel" in route && route.panel !== undefined);

  useShortcut({ key: "i" }, () => focusAt(form.current));
  useEffect(() => {
    // A phone's keyboard would cover what the user came to read.
    if (!panelOpen && !isTouch() && !useLocation.getState().keepFocus) focusAt(form.current);
  }, [panelOpen]);

  function edit(next: string, at: number) {
    flushSync(() => setText(next));
    focusAt(form.current, at);
    setCaret(at);
  }

  function onPick(picks: Picked[]) {
    attach(session.id, picks);
    if (!isTouch()) form.current?.querySelector("textarea")?.focus();
  }

  function onPaste(event: ClipboardEvent) {
    if (!pastesFiles(event.clipboardData)) return;
    event.preventDefault();
    pickTransfer(event.clipboardData).then(onPick);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (suggestions.takeKey(event)) {
      event.preventDefault();
    } else if (isSendKey(event, sendKey)) {
      event.preventDefault();
      // Where these keys also send, pressing them twice must not stop a turn.
      const hurries = sendKey === "enter" && hasMod(event.nativeEvent) && !event.repeat;
      if (hurries && text === "" && chips.length === 0) hurryQueue(session);
      else send();
    } else if (event.key === "Escape") {
      event.currentTarget.blur();
    }
  }

  const idleHint = session.status === "idle" && !isTouch() ? "  ·  / commands  ·  @ files" : "";
  return (
    <div>
      <SuggestionList {...suggestions} />
      <Form ref={form} className="prompt-box" data-dropping={dropping} onSubmit={send}>
        <AttachmentChips chips={chips} />
        {awaitsUploads && <p role="status">Goes as soon as the upload is done.</p>}
        <AttachButton onPick={onPick} />
        <TextArea
          className="grow"
          aria-label="Prompt"
          placeholder={dropping ? "Drop to attach" : PLACEHOLDERS[session.status] + idleHint}
          enterKeyHint={sendKey === "enter" ? "send" : "enter"}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setCaret(target.selectionEnd);
          }}
          onSelect={({ currentTarget }) => setCaret(currentTarget.selectionEnd)}
          onBlur={() => setCaret(undefined)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          {...suggestions.boxProps}
        />
        <IconButton
          type="submit"
          tone="primary"
          icon={ArrowUp}
          label="Send"
          disabled={!sendable}
          onMouseDown={keepFocus}
        />
      </Form>
    </div>
  );
}

/** Without `caret`, at the end. */
function focusAt(form: HTMLFormElement | null, caret?: number) {
  const area = form?.querySelector("textarea");
  area?.focus();
  area?.setSelectionRange(caret ?? area.value.length, caret ?? area.value.length);
}
