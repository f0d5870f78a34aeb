import type { Prompt, Session } from "../api/types";
import type { Conversation } from "../chat/conversation";
import { withAttachments } from "./mentions";
import { type Outgoing, useOutbox } from "./outbox";

/** A prompt that is not in the conversation yet, whether or not the server has it. */
export type Waiting = {
  key: string;
  text: string;
  attachments: Prompt["attachments"];
  state: "unconfirmed" | "retrying" | "queued" | "scheduled" | "sending" | "failed";
  error?: string | null;
  /** Absent until the server has it. */
  prompt?: Prompt;
};

function fromPrompt(prompt: Prompt): Waiting[] {
  const { id, text, attachments, state, sending, error } = prompt;
  if (state === "delivered" || state === "cancelled") return [];
  return [
    {
      key: id,
      text,
      attachments,
      state: sending && state === "queued" ? "sending" : state,
      error,
      prompt,
    },
  ];
}

function fromOutgoing({ key, text, attachments, retrying, error }: Outgoing): Waiting {
  if (error) return { key, text, attachments, state: "failed", error };
  return { key, text, attachments, state: retrying ? "retrying" : "unconfirmed" };
}

/** `next` is about to become a turn, so it shows in the chat. The rest is the queue. */
export function useWaiting(session: Session, conversation?: Conversation) {
  const { prompts = [], items = [] } = conversation ?? {};
  const inChat = new Set(items.map((item) => item.kind === "prompt" && item.data.prompt_id));
  // A prompt's event may come before the reply to its request.
  const hasArrived = ({ text, twins, error }: Outgoing) =>
    !error && prompts.some((prompt) => prompt.text === text && !twins.includes(prompt.id));

  const waiting = [
    ...prompts.filter(({ id, sending }) => !(sending && inChat.has(id))).flatMap(fromPrompt),
    ...useOutbox(session.id)
      .filter((entry) => !hasArrived(entry))
      .map(fromOutgoing),
  ];
  const first = waiting.find(({ state }) => state !== "failed" && state !== "scheduled");
  const free = session.status !== "working" && session.status !== "needs_you" && !session.hold;
  const awaitsResume = session.status === "ended" && first?.state === "queued";
  const stuck = awaitsResume || first?.state === "retrying";
  const goesNow = first?.state === "sending" || (free && !stuck);
  const next = goesNow ? first : undefined;
  return {
    next: next && { text: withAttachments(next.text, next.attachments) },
    queue: waiting.filter((entry) => entry !== next),
  };
}
