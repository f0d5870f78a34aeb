/*
 * Prompts that the server has not confirmed. Each is stored before it is sent and removed after,
 * and is sent under one idempotency key, so a dropped link or a reload neither loses nor repeats it.
 */
import { useMemo, useSyncExternalStore } from "react";
import { userKey } from "../account/me";
import { api, call, hasStatus, inSession, messageOf } from "../api/client";
import { retry } from "../api/retry";
import type { Schemas } from "../api/types";
import { withPrompt } from "../chat/conversation";
import { changeConversation, conversationOf } from "../chat/store";
import { onHubMessage } from "../events/link";
import { onStoredChange, readStored, storedKeys, writeStored } from "../lib/stored";
import { newUuid } from "../lib/uuid";

/** The server remembers a key for a day. After that, sending again could repeat the prompt. */
const RESEND_MAX_MS = 23 * 3600_000;

export type Outgoing = {
  key: string;
  session: string;
  text: string;
  attachments: Schemas["Upload"][];
  at: number;
  /** Earlier prompts with the same text, which this one must not be mistaken for. */
  twins: string[];
  retrying?: boolean;
  error?: string;
};

const storeKey = (key = "") => userKey(`outbox/${key}`);
const sending = new Set<string>();

function readOutbox(): Outgoing[] {
  return storedKeys(storeKey())
    .flatMap((key) => readStored<Outgoing>(key) ?? [])
    .sort((a, b) => a.at - b.at);
}

function amend({ key }: Outgoing, change: Partial<Outgoing>) {
  const stored = readStored<Outgoing>(storeKey(key));
  if (stored) writeStored(storeKey(key), { ...stored, ...change });
}

export function discard({ key }: Pick<Outgoing, "key">) {
  writeStored(storeKey(key), undefined);
}

/** They go in order, so those behind one that is being retried wait for the connection too. */
function outboxOf(session: string): Outgoing[] {
  const entries = readOutbox().filter((entry) => entry.session === session);
  const retrying = entries.some((entry) => entry.retrying && !entry.error);
  return entries.map((entry) => ({ ...entry, retrying }));
}

export function useOutbox(session: string): Outgoing[] {
  const json = useSyncExternalStore(onStoredChange, () => JSON.stringify(outboxOf(session)));
  return useMemo(() => JSON.parse(json), [json]);
}

export function sendPrompt(session: string, text: string, attachments: Schemas["Upload"][] = []) {
  const prompts = conversationOf(session)?.prompts ?? [];
  const twins = prompts.filter((prompt) => prompt.text === text).map(({ id }) => id);
  const entry: Outgoing = { key: newUuid(), session, text, attachments, at: Date.now(), twins };
  writeStored(storeKey(entry.key), entry);
  sendInOrder(session);
}

/** Each time the link comes up, carries on with what any page has left unsent. */
export function watchOutbox() {
  return onHubMessage((message) => {
    if (message.type !== "link" || !message.stream) return;
    for (const { session } of readOutbox()) sendInOrder(session);
  });
}

async function sendInOrder(session: string) {
  if (sending.has(session)) return;
  sending.add(session);
  const first = () => readOutbox().find((entry) => entry.session === session && !entry.error);
  for (let entry = first(); entry; entry = first()) {
    try {
      await deliver(entry);
    } catch (error) {
      // It goes after the next sign-in.
      if (hasStatus(error, 401)) break;
      amend(entry, { error: messageOf(error) });
    }
  }
  sending.delete(session);
}

async function deliver(entry: Outgoing) {
  const { key, session, text, at } = entry;
  const body = { text, attachments: entry.attachments.map(({ id }) => id) };
  const options = { ...inSession(session), body, headers: { "Idempotency-Key": key } };

  function post() {
    if (Date.now() - at > RESEND_MAX_MS) throw new Error("The server never confirmed this prompt.");
    return call(api.POST("/sessions/{session}/prompts", options));
  }
  const prompt = await retry(post, { onRetry: () => amend(entry, { retrying: true }) });
  // The reply to a repeat is the first reply, which may be long out of date.
  const fresh =
    readStored<Outgoing>(storeKey(key))?.retrying !== true && at >= performance.timeOrigin;
  if (fresh) changeConversation(session, (known) => withPrompt(known, prompt));
  discard(entry);
}
