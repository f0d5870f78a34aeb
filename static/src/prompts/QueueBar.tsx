import "./QueueBar.css";
import { useState } from "react";
import type { Session } from "../api/types";
import { EditDialog } from "./queue/EditDialog";
import { MoveDialog } from "./queue/MoveDialog";
import { type QueueDialog, QueueRow } from "./queue/QueueRow";
import { useReorder } from "./queue/useReorder";
import type { Waiting } from "./waiting";

function reasonOf({ hold, status }: Session): string {
  if (status === "ended") return "Goes to Claude when the session is resumed";
  return hold ?? "Goes to Claude when this turn ends";
}

export function QueueBar({ session, queue }: { session: Session; queue: Waiting[] }) {
  // Held here, so that an edit outlives its row.
  const [dialog, setDialog] = useState<QueueDialog>();
  const { rows, dragged, move, gripProps, listProps } = useReorder(queue);
  const close = () => setDialog(undefined);
  const stepTo = (key: string, to: number) =>
    rows[to]?.prompt ? () => move({ key, to }) : undefined;

  return (
    <>
      {rows.length > 0 && (
        <section className="queue" aria-label="Waiting prompts">
          {rows.some(({ state }) => state === "queued") && (
            <p className="queue-reason">{reasonOf(session)}</p>
          )}
          <ul className="plain-list" {...listProps}>
            {rows.map((waiting, place) => (
              <QueueRow
                key={waiting.key}
                session={session}
                waiting={waiting}
                dragged={waiting.key === dragged}
                grip={rows.length > 1 ? gripProps(waiting.key, place) : undefined}
                onUp={stepTo(waiting.key, place - 1)}
                onDown={stepTo(waiting.key, place + 1)}
                onDialog={setDialog}
              />
            ))}
          </ul>
        </section>
      )}
      {dialog?.kind === "edit" && <EditDialog prompt={dialog.prompt} onClose={close} />}
      {dialog?.kind === "move" && <MoveDialog prompt={dialog.prompt} onClose={close} />}
    </>
  );
}
