import { type KeyboardEvent, useRef, useState } from "react";
import type { Prompt } from "../../api/types";
import { useAction } from "../../lib/useAction";
import { Button } from "../../ui/Button";
import { Callout } from "../../ui/Callout";
import { Dialog, DialogActions } from "../../ui/Dialog";
import { Form, TextArea } from "../../ui/Field";
import { AttachmentChips } from "../attachments/Chips";
import { addToPromptBox } from "../drafts";
import { isSendKey, useSendKey } from "../sendKey";
import { editPrompt } from "./actions";

export function EditDialog({ prompt, onClose }: { prompt: Prompt; onClose: () => void }) {
  const [text, setText] = useState(prompt.text);
  const [attachments, setAttachments] = useState(prompt.attachments);
  const [sendKey] = useSendKey();
  const area = useRef<HTMLTextAreaElement>(null);
  const save = useAction(async () => {
    await editPrompt(prompt, { text, attachments: attachments.map(({ id }) => id) });
    onClose();
  });
  const chips = attachments.map((upload) => ({
    ...upload,
    onRemove: () => setAttachments(attachments.filter((other) => other !== upload)),
  }));

  function onKeyDown(event: KeyboardEvent) {
    if (!isSendKey(event, sendKey)) return;
    event.preventDefault();
    save.run();
  }

  // The queue does not wait for an edit, so the prompt may have gone by now.
  function keepText() {
    addToPromptBox(prompt.session_id, text);
    onClose();
  }

  function findArea(form: HTMLFormElement | null) {
    area.current = form?.querySelector("textarea") ?? null;
  }

  return (
    <Dialog title="Edit the prompt" onClose={onClose} initialFocus={area}>
      <Form ref={findArea} className="stack" onSubmit={save.run}>
        <TextArea
          className="input queue-editor"
          aria-label="Text of the prompt"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
          onKeyDown={onKeyDown}
        />
        <AttachmentChips chips={chips} />
        {save.error && <Callout tone="bad">{save.error}</Callout>}
        <DialogActions>
          {save.error ? (
            <Button onClick={keepText}>Copy to the prompt box</Button>
          ) : (
            <Button onClick={onClose}>Cancel</Button>
          )}
          <Button type="submit" tone="primary" disabled={save.pending}>
            Save
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
