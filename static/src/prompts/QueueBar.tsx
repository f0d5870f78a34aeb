import "./QueueBar.css";
import { CircleAlert, Clock, Pencil, X } from "lucide-react";
import { api, call } from "../api/client";
import type { Session } from "../api/types";
import { withPrompt } from "../chat/conversation";
import { changeConversation } from "../chat/store";
import { formatDateTime } from "../lib/format";
import { useAction } from "../lib/useAction";
import { canDrive } from "../sessions/store";
import { IconButton } from "../ui/Button";
import { addToPromptBox } from "./drafts";
import { discard } from "./outbox";
import type { Waiting } from "./waiting";

export function QueueBar({ session, queue }: { session: Session; queue: Waiting[] }) {
  if (queue.length === 0) return null;
  const queued = queue.some(({ state }) => state === "queued");
  return (
    <section className="queue" aria-label="Waiting prompts">
      {queued && (
        <p className="queue-reason">{session.hold ?? "Goes to Claude when this turn ends"}</p>
      )}
      <ul className="plain-list">
        {queue.map((waiting) => (
          <QueueRow key={waiting.key} session={session} waiting={waiting} />
        ))}
      </ul>
    </section>
  );
}

async function withdraw({ key, prompt }: Waiting) {
  if (!prompt) return discard({ key });
  const params = { path: { prompt: prompt.id } };
  const cancelled = await call(api.DELETE("/prompts/{prompt}", { params }));
  changeConversation(prompt.session_id, (known) => withPrompt(known, cancelled));
}

function noteOf({ state, error, prompt }: Waiting): string | undefined {
  if (state === "failed") return error ?? "This prompt was not sent.";
  if (state === "retrying") return "Waiting for the connection. It will be sent once.";
  if (state === "scheduled" && prompt?.send_at) return `Goes ${formatDateTime(prompt.send_at)}`;
  return undefined;
}

function QueueRow({ session, waiting }: { session: Session; waiting: Waiting }) {
  const remove = useAction(async (keepText: boolean) => {
    await withdraw(waiting);
    if (keepText) addToPromptBox(session.id, waiting.text);
  });
  const failed = waiting.state === "failed";
  const changeable = failed || waiting.state === "queued" || waiting.state === "scheduled";
  const note = remove.error ?? noteOf(waiting);

  return (
    <li className="queue-row" data-failed={failed || Boolean(remove.error)}>
      {failed ? <CircleAlert /> : <Clock />}
      <div className="grow">
        <p className="truncate">{waiting.text}</p>
        {note && <p className="queue-note">{note}</p>}
      </div>
      {changeable && canDrive(session) && (
        <>
          <IconButton
            small
            icon={Pencil}
            label="Move to the prompt box"
            disabled={remove.pending}
            onClick={() => remove.run(true)}
          />
          <IconButton
            small
            icon={X}
            label={failed ? "Discard prompt" : "Cancel prompt"}
            disabled={remove.pending}
            onClick={() => remove.run(false)}
          />
        </>
      )}
    </li>
  );
}
