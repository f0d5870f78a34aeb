import "./Status.css";
import type { Session } from "../api/types";

const WORDS = {
  starting: "Starting",
  working: "Working",
  needs_you: "Needs you",
  idle: "Idle",
  ended: "Ended",
  closing: "Closing",
  failed: "Failed",
  open: "Open",
};

function stateOf({ kind, status, closing, end_reason }: Session): keyof typeof WORDS {
  if (status === "ended") return end_reason === "failed" ? "failed" : "ended";
  if (closing) return "closing";
  return kind === "shell" && status === "idle" ? "open" : status;
}

/** A shape and a word, so that colour is never the only sign. */
export function Status({ session }: { session: Session }) {
  const state = stateOf(session);
  return (
    <span className="status" data-state={state}>
      {WORDS[state]}
    </span>
  );
}
