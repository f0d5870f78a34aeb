import { detach, useAttached, useTransfers } from "./attachments/store";
import { useDraft } from "./drafts";
import { cancelAwaitedSend, sendDraft, useAwaitedSends } from "./sendDraft";

const INTERRUPTED = "The upload did not finish. Attach it again.";

/** The prompt being written. Sent during an upload, it waits for that, unless it is changed. */
export function usePromptDraft(session: string, onSent: () => void) {
  const [text = "", storeText] = useDraft<string>(session);
  const attached = useAttached(session);
  const transfers = useTransfers();
  const awaitsUploads = useAwaitedSends((sends) => sends[session] !== undefined);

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
        cancelAwaitedSend(session);
        detach(session, one);
      },
    };
  });
  const sendable = (text.trim() !== "" || chips.length > 0) && !chips.some(({ error }) => error);

  function setText(next: string) {
    cancelAwaitedSend(session);
    storeText(next || undefined);
  }

  function send() {
    if (sendable) sendDraft(session, onSent);
  }

  return { text, setText, chips, sendable, awaitsUploads, send };
}
