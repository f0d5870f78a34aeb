// A send that waits for uploads lasts as long as their transfers, whichever view is open.
import { create } from "zustand";
import { toast } from "../ui/Toasts";
import { attachedTo, release, useTransfers } from "./attachments/store";
import { changeDraft, readDraft } from "./drafts";
import { sendPrompt } from "./outbox";

/** By session. */
export const useAwaitedSends = create<Record<string, symbol | undefined>>(() => ({}));

export function cancelAwaitedSend(session: string) {
  useAwaitedSends.setState({ [session]: undefined });
}

/** Undefined if an attachment will never arrive. */
function runningTransfers(session: string): Promise<void>[] | undefined {
  const transfers = useTransfers.getState();
  const unfinished = attachedTo(session).filter(({ done }) => !done);
  const running = unfinished.flatMap(({ key, error }) =>
    error ? [] : (transfers[key]?.ended ?? []),
  );
  return running.length === unfinished.length ? running : undefined;
}

/** Sends a session's draft once its uploads are done, unless it is changed meanwhile. */
export async function sendDraft(session: string, onSent: () => void) {
  const text = readDraft<string>(session);
  const thisSend = Symbol();
  let running = runningTransfers(session);
  while (running?.length) {
    useAwaitedSends.setState({ [session]: thisSend });
    await Promise.race(running);
    if (useAwaitedSends.getState()[session] !== thisSend) return;
    running = runningTransfers(session);
  }
  cancelAwaitedSend(session);
  if (!running) return toast("An upload failed, so its prompt is still in the prompt box.");
  const attached = attachedTo(session);
  // Another tab shares the draft.
  if (readDraft(session) !== text || (!text && attached.length === 0)) return;

  const uploads = attached.flatMap(({ upload }) => upload ?? []);
  sendPrompt(session, text ?? "", uploads);
  changeDraft(session, () => undefined);
  for (const one of attached) release(session, one);
  onSent();
}
