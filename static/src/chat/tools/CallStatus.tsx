import type { ItemOf } from "../../api/types";
import { formatDuration } from "../../lib/format";
import { useNow } from "../../lib/useNow";
import { Spinner } from "../../ui/Spinner";
import { isCommand } from "./commands";
import { viewOf } from "./registry";

/** Whole seconds, so that it does not flicker. Nothing for the first one. */
export function Elapsed({ since }: { since: string }) {
  const seconds = Math.floor((useNow(1000) - Date.parse(since)) / 1000);
  if (seconds < 1) return null;
  return ` · ${seconds < 10 ? `${seconds} s` : formatDuration(seconds * 1000)}`;
}

/** The end of a call's line. */
export function CallStatus({ item }: { item: ItemOf<"tool"> }) {
  const call = item.data;
  const { status, background, exit_code } = call;
  const command = isCommand(call);
  switch (status) {
    case "running":
      return (
        <>
          <Spinner />
          <span>
            {command && background ? "in background" : "running"}
            {command && <Elapsed since={item.at} />}
          </span>
        </>
      );
    case "done":
      if (!command || !background) return viewOf(call.tool).result?.(call);
      return exit_code === undefined ? "completed" : `completed · exit ${exit_code}`;
    case "failed":
      return (
        <span className="tone-bad">{exit_code ? `failed · exit ${exit_code}` : "failed"}</span>
      );
    case "stopped":
      return call.with_session ? "ended with the session" : "stopped";
    default:
      return status;
  }
}
