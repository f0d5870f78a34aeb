import { Ban, Check, Square, SquareTerminal, X } from "lucide-react";
import type { Session } from "../api/types";
import { formatDuration } from "../lib/format";
import { useNow } from "../lib/useNow";
import { canDrive } from "../sessions/store";
import { IconButton } from "../ui/Button";
import { Spinner } from "../ui/Spinner";
import { toast } from "../ui/Toasts";
import { type Call, isAgent } from "./calls";
import { Entry } from "./entries";
import { openPanel } from "./registry";

const MARKS = {
  running: <Spinner />,
  done: <Check />,
  failed: <X className="tone-bad" />,
  denied: <Ban className="tone-bad" />,
  stopped: <Square />,
};

function Elapsed({ since }: { since: string }) {
  const seconds = Math.max(Math.floor((useNow(1000) - Date.parse(since)) / 1000), 0);
  return seconds < 10 ? `${seconds} s` : formatDuration(seconds * 1000);
}

const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

function titleOf(call: Call): string {
  const { input, background } = call.data;
  const isNamed = background || isAgent(call);
  return (isNamed && (textOf(input.description) ?? textOf(input.command))) || call.text;
}

function detailOf(call: Call): string {
  const { status, background, input, output, exit_code, member } = call.data;
  const inBackground = status === "running" && background;
  const parts = [
    inBackground && "running in background",
    status !== "running" && status !== "done" && status,
    exit_code && `exit code ${exit_code}`,
    ...(isAgent(call)
      ? [member && `team member ${member}`, textOf(input.subagent_type)]
      : [background && output?.trimEnd().split("\n").at(-1)]),
    call.parent_id && "by an agent",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Claude Code lets only its own terminal stop a single task. */
function stopInTerminal(session: Session) {
  openPanel(session, "terminal");
  toast("Type /tasks in the terminal, pick the task and press x.");
}

export function CallRow({ session, call }: { session: Session; call: Call }) {
  const { status, background, duration_ms } = call.data;
  const isRunning = status === "running";
  const took = duration_ms !== undefined && formatDuration(duration_ms);
  return (
    <Entry
      session={session}
      item={call.parent_id ?? call.id}
      icon={MARKS[status]}
      title={titleOf(call)}
      detail={detailOf(call)}
      aside={isRunning ? <Elapsed since={call.at} /> : took}
      action={
        isRunning &&
        background &&
        canDrive(session) && (
          <IconButton
            small
            icon={SquareTerminal}
            label="Stop it in the terminal"
            onClick={() => stopInTerminal(session)}
          />
        )
      }
    />
  );
}
