import { useState } from "react";
import { api, call, inSession } from "../api/client";
import type { Session } from "../api/types";
import { useConversation } from "../chat/store";
import { useAction } from "../lib/useAction";
import { newUuid } from "../lib/uuid";
import { isTouch } from "../lib/viewport";
import { useDraft } from "../prompts/drafts";
import { Button } from "../ui/Button";
import { Callout, ErrorNote } from "../ui/Callout";
import { Form, TextArea } from "../ui/Field";

/** The key changes with the text, so that sending it again after a failure cannot repeat it. */
type Draft = { text: string; key: string };

export function GuestBox({ session, onSent }: { session: Session; onSent: () => void }) {
  const [draft, setDraft] = useDraft<Draft>(session.id);
  const [sentId, setSentId] = useState<string>();
  const { conversation } = useConversation(session.id);
  const hasArrived = conversation?.items.some(
    ({ kind, data }) => kind === "prompt" && data.prompt_id === sentId,
  );
  if (sentId && hasArrived) setSentId(undefined);

  const sending = useAction(async ({ text, key }: Draft) => {
    const headers = { "Idempotency-Key": key };
    const options = { ...inSession(session.id), body: { text }, headers };
    const prompt = await call(api.POST("/sessions/{session}/prompts", options));
    setSentId(prompt.id);
    setDraft(undefined);
    onSent();
  });
  const ready = draft?.text.trim() && !sending.pending;
  const send = () => draft && ready && sending.run(draft);

  return (
    <>
      <ErrorNote error={sending.error} />
      {sentId && (
        <Callout>Your prompt is in the queue. It shows here once Claude takes it.</Callout>
      )}
      <Form className="guest-box" onSubmit={send}>
        <TextArea
          aria-label="Prompt"
          placeholder="Message Claude"
          value={draft?.text ?? ""}
          readOnly={sending.pending}
          onChange={(event) => setDraft({ text: event.target.value, key: newUuid() })}
          onEnter={isTouch() ? undefined : send}
        />
        <Button type="submit" tone="primary" disabled={!ready}>
          Send
        </Button>
      </Form>
    </>
  );
}
