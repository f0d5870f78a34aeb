import "./StartDialog.css";
import { useRef, useState } from "react";
import { currentUser } from "../account/me";
import { api, call, isTransient } from "../api/client";
import type { Session } from "../api/types";
import { useOpenSessionId } from "../app/route";
import { withTilde } from "../lib/paths";
import { useAction } from "../lib/useAction";
import { newUuid } from "../lib/uuid";
import { useSessions } from "../sessions/store";
import { Button } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Dialog, DialogActions } from "../ui/Dialog";
import { Field, Form, Input } from "../ui/Field";
import { type AgentChoice, AgentFields } from "./AgentFields";
import { FolderPicker } from "./FolderPicker";
import { closeStartDialog } from "./open";
import { lastChoice, rememberChoice, showStarted } from "./start";

const RECENT_FOLDERS_MAX = 4;

/** The open session's folder, then those of the user's newest sessions. */
function useRecentFolders(): string[] {
  const { id, home } = currentUser();
  const openId = useOpenSessionId();
  const sessions = [...useSessions((state) => state.byId).values()]
    .filter((session) => session.owner_id === id)
    .sort((a, b) => Date.parse(b.started_at ?? "") - Date.parse(a.started_at ?? ""));
  const open = sessions.filter((session) => session.id === openId);
  const folders = [...open, ...sessions].map(({ folder = "~" }) => withTilde(folder, home));
  return [...new Set(folders)].slice(0, RECENT_FOLDERS_MAX);
}

export default function StartDialog({ kind }: { kind: Session["kind"] }) {
  const recent = useRecentFolders();
  const [chosenFolder, setFolder] = useState<string>();
  const [name, setName] = useState("");
  const [choice, setChoice] = useState<AgentChoice>(lastChoice);
  const submitButton = useRef<HTMLButtonElement>(null);
  // Kept while a reply is missing, so that pressing Start again starts nothing twice.
  const idempotencyKey = useRef(newUuid());
  const folder = chosenFolder ?? recent[0] ?? "~";
  const shell = kind === "shell";

  const start = useAction(async () => {
    const body = { kind, folder, name: name.trim() || undefined, ...(shell ? {} : choice) };
    const headers = { "Idempotency-Key": idempotencyKey.current };
    const session = await call(api.POST("/sessions", { body, headers })).catch((error) => {
      if (!isTransient(error)) idempotencyKey.current = newUuid();
      throw error;
    });
    if (!shell) rememberChoice(choice);
    showStarted(session, { replace: true });
  });

  return (
    <Dialog
      title={shell ? "New shell" : "New Claude session"}
      onClose={closeStartDialog}
      initialFocus={submitButton}
    >
      <Form className="stack" onSubmit={start.run}>
        <FolderPicker value={folder} recent={recent} onChange={setFolder} />
        <Field label="Name">
          {(control) => (
            <Input
              {...control}
              autoComplete="off"
              placeholder={shell ? "Optional" : "Optional: Claude can name it"}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
        </Field>
        {!shell && <AgentFields choice={choice} onChange={setChoice} />}
        <ErrorNote error={start.error} />
        <DialogActions>
          <Button onClick={closeStartDialog}>Cancel</Button>
          <Button ref={submitButton} type="submit" tone="primary" disabled={start.pending}>
            {shell ? "Open shell" : "Start session"}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
