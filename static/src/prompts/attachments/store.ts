// A draft's attachments are stored beside its text. Their transfers last as long as the page.
import { create } from "zustand";
import { api, call, inSession, messageOf } from "../../api/client";
import { retry } from "../../api/retry";
import type { Schemas } from "../../api/types";
import { newUuid } from "../../lib/uuid";
import { toast } from "../../ui/Toasts";
import { changeDraft, readDraft, useDraft } from "../drafts";
import { ATTACHMENTS_MAX } from "../mentions";
import { BYTES_MAX, FILES_MAX, type Picked } from "./picks";
import { sendParts } from "./transfer";

export type Upload = Schemas["Upload"];

export type Attached = {
  key: string;
  name: string;
  folder: boolean;
  upload?: Upload;
  done?: boolean;
  error?: string;
};

export type Transfer = {
  progress: number;
  preview?: string;
  /** Resolves once the draft says how it went. */
  ended: Promise<void>;
  cancel: () => Promise<void>;
};

export const useTransfers = create<Record<string, Transfer | undefined>>(() => ({}));

const draftOf = (session: string) => `${session}/attachments`;

export function useAttached(session: string): Attached[] {
  return useDraft<Attached[]>(draftOf(session))[0] ?? [];
}

export function attachedTo(session: string): Attached[] {
  return readDraft<Attached[]>(draftOf(session)) ?? [];
}

function change(session: string, make: (attached: Attached[]) => Attached[]) {
  changeDraft<Attached[]>(draftOf(session), (attached = []) => {
    const next = make(attached);
    return next.length > 0 ? next : undefined;
  });
}

function amend(session: string, key: string, news: Partial<Attached>) {
  change(session, (all) => all.map((one) => (one.key === key ? { ...one, ...news } : one)));
}

function bytesOf({ parts }: Picked): number {
  return parts.reduce((sum, { file }) => sum + file.size, 0);
}

function problemOf(session: string, picked: Picked): string | undefined {
  if (picked.parts.length === 0) return "it holds no files";
  if (picked.parts.length > FILES_MAX) return `it holds over ${FILES_MAX.toLocaleString()} files`;
  if (bytesOf(picked) > BYTES_MAX) return `it is larger than ${BYTES_MAX >> 20} MiB`;
  const count = attachedTo(session).length;
  return count < ATTACHMENTS_MAX ? undefined : `a prompt takes ${ATTACHMENTS_MAX} attachments`;
}

async function send(session: string, key: string, picked: Picked, signal: AbortSignal) {
  const body = { name: picked.name || "file", folder: picked.folder };
  const options = { ...inSession(session), body, headers: { "Idempotency-Key": key } };
  const upload = await retry(() => call(api.POST("/sessions/{session}/uploads", options)), {
    signal,
  });
  amend(session, key, { upload, name: upload.name });

  const total = bytesOf(picked) || 1;
  function onSent(bytes: number) {
    useTransfers.setState(({ [key]: transfer }) => ({
      [key]: transfer && { ...transfer, progress: transfer.progress + bytes / total },
    }));
  }
  await sendParts(upload.id, picked.parts, { signal, onSent });
  amend(session, key, { done: true });
}

function start(session: string, picked: Picked) {
  const key = newUuid();
  const abort = new AbortController();
  const ended = send(session, key, picked, abort.signal).catch((error) =>
    amend(session, key, { error: messageOf(error) }),
  );
  const image = picked.parts.find(({ file, path }) => !path && file.type.startsWith("image/"));
  const preview = image && URL.createObjectURL(image.file);
  function cancel() {
    abort.abort();
    return ended;
  }
  useTransfers.setState({ [key]: { progress: 0, preview, ended, cancel } });
  change(session, (all) => [...all, { key, name: picked.name, folder: picked.folder }]);
}

export function attach(session: string, picks: Picked[]) {
  for (const picked of picks) {
    const problem = problemOf(session, picked);
    if (problem) toast(`${picked.name} was not attached: ${problem}.`);
    else start(session, picked);
  }
}

/** Takes it out of the draft, and leaves the upload for the prompt that now has it. */
export function release(session: string, { key }: Attached) {
  const preview = useTransfers.getState()[key]?.preview;
  change(session, (all) => all.filter((one) => one.key !== key));
  if (preview) URL.revokeObjectURL(preview);
  useTransfers.setState({ [key]: undefined });
}

export async function detach(session: string, attached: Attached) {
  const ended = useTransfers.getState()[attached.key]?.cancel();
  release(session, attached);
  await ended;
  if (!attached.upload) return;
  const params = { path: { upload: attached.upload.id } };
  // It is refused while another prompt holds the upload, which is as it should be.
  await call(api.DELETE("/uploads/{upload}", { params })).catch(() => undefined);
}

/** Puts back what a withdrawn prompt had, and returns what that added. */
export function reattach(session: string, uploads: Upload[]): Attached[] {
  const present = attachedTo(session).map(({ upload }) => upload?.id);
  const returned = uploads
    .filter(({ id }) => !present.includes(id))
    .map((upload) => {
      return { key: newUuid(), name: upload.name, folder: upload.folder, upload, done: true };
    });
  change(session, (all) => [...all, ...returned]);
  return returned;
}
