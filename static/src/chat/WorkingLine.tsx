import type { Session } from "../api/types";
import { Spinner } from "../ui/Spinner";

function describe({ status, activity }: Session, sending: boolean): string | undefined {
  if (status === "starting") return "Claude is starting…";
  if (status === "working") return activity ?? "Claude is working…";
  return sending ? "Sending…" : undefined;
}

/** Keeps its height when it is empty, so that the chat does not move when a turn ends. */
export function WorkingLine({ session, sending }: { session: Session; sending: boolean }) {
  const text = describe(session, sending);
  return (
    <p className="working-line" role="status">
      {text && <Spinner />}
      <span className="truncate">{text}</span>
    </p>
  );
}
