import {
  ArrowDown,
  ArrowRightLeft,
  ArrowUp,
  ArrowUpToLine,
  CircleAlert,
  Clock,
  Ellipsis,
  GripVertical,
  Pencil,
  TextCursorInput,
  X,
  Zap,
} from "lucide-react";
import type { ComponentProps } from "react";
import type { Prompt, Session } from "../../api/types";
import { formatDateTime } from "../../lib/format";
import { useAction } from "../../lib/useAction";
import { useIsPhone } from "../../lib/viewport";
import { isInTurn } from "../../sessions/actions";
import { canDrive } from "../../sessions/store";
import { Button, IconButton } from "../../ui/Button";
import { Menu, MenuItem, MenuSeparator } from "../../ui/Menu";
import type { Waiting } from "../waiting";
import { returnToBox, sendFirst, withdraw } from "./actions";

const SHOWN_CHARS = 300;

export type QueueDialog = { kind: "edit" | "move"; prompt: Prompt };

type RowProps = {
  session: Session;
  waiting: Waiting;
  dragged: boolean;
  /** Absent if the row is alone. */
  grip?: ComponentProps<"button">;
  onUp?: () => void;
  onDown?: () => void;
  onDialog: (dialog: QueueDialog) => void;
};

type Run = (action: () => Promise<unknown>) => void;

function noteOf({ state, error, prompt, attachments }: Waiting): string {
  if (state === "failed") return error ?? "This prompt was not sent.";
  if (state === "retrying") return "Waiting for the connection. It will be sent once.";
  if (state === "scheduled" && prompt?.send_at) return `Goes ${formatDateTime(prompt.send_at)}`;
  return attachments.length > 0 ? `With ${attachments.map(({ name }) => name).join(", ")}` : "";
}

export function QueueRow(props: RowProps) {
  const { session, waiting, dragged, grip } = props;
  const { run, error, pending } = useAction((action: () => Promise<unknown>) => action());
  const { prompt, state } = waiting;
  const failed = state === "failed";
  const changeable = canDrive(session) && (failed || state === "queued" || state === "scheduled");
  const note = error ?? noteOf(waiting);

  return (
    <li className="queue-row" data-failed={failed || Boolean(error)} data-dragged={dragged}>
      {changeable && prompt && grip ? (
        <IconButton
          small
          className="queue-grip"
          icon={GripVertical}
          label="Reorder: drag, or press Up or Down"
          {...grip}
        />
      ) : (
        <span className="queue-icon">{failed ? <CircleAlert /> : <Clock />}</span>
      )}
      <div className="grow">
        <p className="truncate">{waiting.text.slice(0, SHOWN_CHARS)}</p>
        {note && <p className="queue-note">{note}</p>}
      </div>
      {changeable && (
        <fieldset className="queue-actions" disabled={pending}>
          {prompt ? (
            <PromptActions {...props} prompt={prompt} run={run} />
          ) : (
            <RefusedActions {...props} run={run} />
          )}
        </fieldset>
      )}
    </li>
  );
}

/** For a prompt that the server never took. */
function RefusedActions({ session, waiting, run }: RowProps & { run: Run }) {
  return (
    <>
      <IconButton
        small
        icon={Pencil}
        label="Move to the prompt box"
        onClick={() => run(() => returnToBox(session.id, waiting))}
      />
      <IconButton
        small
        icon={X}
        label="Discard prompt"
        onClick={() => run(() => withdraw(waiting))}
      />
    </>
  );
}

function PromptActions(props: RowProps & { prompt: Prompt; run: Run }) {
  const { session, waiting, prompt, onUp, onDown, onDialog, run } = props;
  const phone = useIsPhone();
  const failed = prompt.state === "failed";
  const busy = isInTurn(session);
  const sendNowLabel = busy ? "Stop Claude and send now" : "Send now";
  const cancelLabel = failed ? "Discard prompt" : "Cancel prompt";
  const sendNow = () => run(() => sendFirst(prompt, busy));
  const sendNext = () => run(() => sendFirst(prompt, false));
  const edit = () => onDialog({ kind: "edit", prompt });
  const cancel = () => run(() => withdraw(waiting));
  const mayHurry = busy || prompt.state === "scheduled" || session.status === "ended";

  return (
    <>
      {failed && (
        <Button small onClick={sendNext}>
          Retry
        </Button>
      )}
      {!phone && <IconButton small icon={Pencil} label="Edit prompt" onClick={edit} />}
      {!phone && <IconButton small icon={X} label={cancelLabel} onClick={cancel} />}
      <Menu trigger={<IconButton small icon={Ellipsis} label="More for this prompt" />} side="top">
        {mayHurry && (
          <MenuItem icon={Zap} onClick={sendNow}>
            {sendNowLabel}
          </MenuItem>
        )}
        {onUp && !failed && (
          <MenuItem icon={ArrowUpToLine} onClick={sendNext}>
            Send next
          </MenuItem>
        )}
        {onUp && (
          <MenuItem icon={ArrowUp} onClick={onUp}>
            Move up
          </MenuItem>
        )}
        {onDown && (
          <MenuItem icon={ArrowDown} onClick={onDown}>
            Move down
          </MenuItem>
        )}
        <MenuItem icon={ArrowRightLeft} onClick={() => onDialog({ kind: "move", prompt })}>
          Move to another session…
        </MenuItem>
        <MenuItem
          icon={TextCursorInput}
          onClick={() => run(() => returnToBox(session.id, waiting))}
        >
          Move to the prompt box
        </MenuItem>
        {phone && (
          <>
            <MenuSeparator />
            <MenuItem icon={Pencil} onClick={edit}>
              Edit prompt
            </MenuItem>
            <MenuItem icon={X} onClick={cancel}>
              {cancelLabel}
            </MenuItem>
          </>
        )}
      </Menu>
    </>
  );
}
