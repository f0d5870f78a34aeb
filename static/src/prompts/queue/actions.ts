import { api, call, isRefusal } from "../../api/client";
import type { Prompt, Session } from "../../api/types";
import { withPrompt } from "../../chat/conversation";
import { changeConversation, conversationOf } from "../../chat/store";
import { isInTurn } from "../../sessions/actions";
import { toastFailure } from "../../ui/Toasts";
import { reattach, release } from "../attachments/store";
import { addToPromptBox, takeFromPromptBox } from "../drafts";
import { discard } from "../outbox";
import type { Waiting } from "../waiting";

const pathOf = ({ id }: Prompt) => ({ params: { path: { prompt: id } } });

/** The reply shows at once, in case its event is late. */
async function keep(request: Promise<Prompt>) {
  const prompt = await request;
  changeConversation(prompt.session_id, (known) => withPrompt(known, prompt));
}

export function editPrompt(prompt: Prompt, body: { text: string; attachments: string[] }) {
  return keep(call(api.PATCH("/prompts/{prompt}", { ...pathOf(prompt), body })));
}

export function reorderPrompt(prompt: Prompt, before: Prompt | undefined) {
  const body = { before: before?.id };
  return keep(call(api.POST("/prompts/{prompt}/reorder", { ...pathOf(prompt), body })));
}

export function movePrompt(prompt: Prompt, session_id: string) {
  return keep(
    call(api.POST("/prompts/{prompt}/move", { ...pathOf(prompt), body: { session_id } })),
  );
}

export function sendFirst(prompt: Prompt, interrupt: boolean) {
  return keep(call(api.POST("/prompts/{prompt}/send", { ...pathOf(prompt), body: { interrupt } })));
}

/** Stops any running turn for the first prompt in the queue. */
export function hurryQueue(session: Session) {
  const first = conversationOf(session.id)?.prompts.find(({ state }) => state === "queued");
  if (first && !first.sending) sendFirst(first, isInTurn(session)).catch(toastFailure("Not sent"));
}

export async function withdraw({ key, prompt }: Waiting) {
  if (prompt) await keep(call(api.DELETE("/prompts/{prompt}", pathOf(prompt))));
  else discard({ key });
}

/** The draft is written first, since the server may cancel the prompt and its reply be lost. */
export async function returnToBox(session: string, waiting: Waiting) {
  addToPromptBox(session, waiting.text);
  const returned = reattach(session, waiting.attachments);
  try {
    await withdraw(waiting);
  } catch (error) {
    if (isRefusal(error)) {
      takeFromPromptBox(session, waiting.text);
      for (const one of returned) release(session, one);
    }
    throw error;
  }
}
