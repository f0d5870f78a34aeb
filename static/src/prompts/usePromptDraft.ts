import { useEffect, useEffectEvent, useState } from "react";
import { detach, release, useAttached, useTransfers } from "./attachments/store";
import { useDraft } from "./drafts";
import { sendPrompt } from "./outbox";

const INTERRUPTED = "The upload did not finish. Attach it again.";

/** The prompt being written. Sent during an upload, it waits for that, unless it is changed. */
export function usePromptDraft(session: string, onSent: () => void) {
  const [text = "", storeText] = useDraft<string>(session);
  const attached = useAttached(session);
  const transfers = useTransfers();
  const [awaitsUploads, setAwaitsUploads] = useState(false);

  const chips = attached.map((one) => {
    const transfer = transfers[one.key];
    const error = one.error ?? (one.done || transfer ? undefined : INTERRUPTED);
    return {
      id: one.key,
      name: one.name,
      folder: one.folder,
      preview: transfer?.preview,
      progress: one.done || error ? undefined : transfer?.progress,
      error,
      onRemove() {
        setAwaitsUploads(false);
        detach(session, one);
      },
    };
  });
  const sendable = (text.trim() !== "" || chips.length > 0) && !chips.some(({ error }) => error);
  const uploaded = attached.every(({ done }) => done);

  function setText(next: string) {
    setAwaitsUploads(false);
    storeText(next || undefined);
  }

  function send() {
    setAwaitsUploads(sendable && !uploaded);
    if (!sendable || !uploaded) return;
    sendPrompt(
      session,
      text,
      attached.flatMap(({ upload }) => upload ?? []),
    );
    storeText(undefined);
    for (const one of attached) release(session, one);
    onSent();
  }

  const sendAwaited = useEffectEvent(send);
  useEffect(() => {
    if (awaitsUploads && (uploaded || !sendable)) sendAwaited();
  }, [awaitsUploads, uploaded, sendable]);

  return { text, setText, chips, sendable, awaitsUploads, send };
}
