import { useState } from "react";
import { currentUser } from "../../account/me";
import type { Prompt } from "../../api/types";
import { withTilde } from "../../lib/paths";
import { useAction } from "../../lib/useAction";
import { groupSessions } from "../../sessions/order";
import { Status } from "../../sessions/Status";
import { canDrive, useSessions } from "../../sessions/store";
import { Callout } from "../../ui/Callout";
import { Dialog } from "../../ui/Dialog";
import { Input } from "../../ui/Field";
import { movePrompt } from "./actions";

export function MoveDialog({ prompt, onClose }: { prompt: Prompt; onClose: () => void }) {
  const [filter, setFilter] = useState("");
  const { needsYou, folders, ended } = groupSessions(useSessions(({ byId }) => byId).values());
  const targets = [...needsYou, ...folders.flatMap(([, live]) => live), ...ended]
    .filter((one) => one.id !== prompt.session_id && one.kind !== "shell" && canDrive(one))
    .filter(({ name, folder }) => `${name} ${folder}`.toLowerCase().includes(filter.toLowerCase()));
  const move = useAction(async (session: string) => {
    await movePrompt(prompt, session);
    onClose();
  });

  return (
    <Dialog title="Move the prompt" onClose={onClose}>
      <div className="stack">
        <p className="muted">It joins the end of that session’s queue. An ended session resumes.</p>
        <Input
          aria-label="Find a session"
          placeholder="Find a session"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        {move.error && <Callout tone="bad">{move.error}</Callout>}
        {targets.length === 0 && <p className="muted">No other session to move it to.</p>}
        <ul className="plain-list move-targets">
          {targets.map((target) => (
            <li key={target.id}>
              <button
                type="button"
                className="row"
                disabled={move.pending}
                onClick={() => move.run(target.id)}
              >
                <span className="grow">
                  <span className="truncate">{target.name}</span>
                  <span className="truncate muted">
                    {withTilde(target.folder ?? "", currentUser().home)}
                  </span>
                </span>
                <Status session={target} />
              </button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
