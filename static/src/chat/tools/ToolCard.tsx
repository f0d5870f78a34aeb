import "./tools.css";
import { FileText, MessageSquare, SquareTerminal } from "lucide-react";
import type { ItemOf } from "../../api/types";
import { openPanel } from "../../panels/registry";
import { Button } from "../../ui/Button";
import { Callout, ErrorNote } from "../../ui/Callout";
import { byWhom, outcomeNote } from "../asks/outcome";
import { FoldCard } from "../cards/FoldCard";
import type { CardProps } from "../cards/props";
import { useFold } from "../folds";
import { ItemImages } from "../images/Thumbnail";
import { useWholeItem } from "../useWholeItem";
import { showInViewer } from "../Viewer";
import { agentView, Reports } from "./agent";
import { CallStatus } from "./CallStatus";
import { isCommand } from "./commands";
import { viewOf } from "./registry";
import { Transcript } from "./Transcript";

export function ToolCard(props: CardProps<"tool">) {
  const { item, permission, folder, canDrive, terse } = props;
  const call = item.data;
  const view = viewOf(call.tool);
  const [open] = useFold(item.id);
  const preview = !open && !terse && view.Preview && <view.Preview call={call} />;
  return (
    <>
      <FoldCard
        id={item.id}
        icon={view.icon}
        verb={view.verb(call)}
        target={view.target(call, folder)}
        result={
          <>
            <CallStatus item={item} /> {permission && <Verdict permission={permission} />}
          </>
        }
        note={permission && outcomeNote(permission)}
      >
        <ToolBody item={item} folder={folder} />
        {isCommand(call) && <CommandActions item={item} canDrive={canDrive} />}
        {view === agentView && <Transcript {...props} />}
        <Reports item={item} />
        {call.member && canDrive && <MemberActions item={item} />}
      </FoldCard>
      {preview}
      <ItemImages item={item} />
    </>
  );
}

function Verdict({ permission }: { permission: ItemOf<"ask"> }) {
  const decision = permission.data.outcome?.decision;
  if (decision === "withdrawn") return null;
  // The call's own status already says that it was denied.
  if (decision === "deny") return byWhom(permission);
  const verdict = decision === "terminal" ? "answered in the terminal" : "allowed";
  return (
    <span className="verdict">
      {verdict} {byWhom(permission)}
    </span>
  );
}

function CommandActions({ item, canDrive }: CardProps<"tool">) {
  const { log, status, with_session } = item.data;
  const watchable = canDrive && status === "running";
  const watch = () => openPanel({ id: item.session_id }, "terminal");
  return (
    <>
      {with_session && <Callout>It was still running when the session ended.</Callout>}
      {(log || watchable) && (
        <div className="card-actions">
          {log && (
            <Button small tone="quiet" icon={FileText} onClick={() => showInViewer({ log: item })}>
              Open the whole file
            </Button>
          )}
          {watchable && (
            <Button small tone="quiet" icon={SquareTerminal} onClick={watch}>
              Watch it in the terminal
            </Button>
          )}
        </div>
      )}
    </>
  );
}

/** Claude Code takes a message for a team member only in its terminal. */
function MemberActions({ item }: { item: ItemOf<"tool"> }) {
  const openTerminal = () => openPanel({ id: item.session_id }, "terminal");
  return (
    <div className="card-actions">
      <Button
        small
        tone="quiet"
        icon={MessageSquare}
        title="Opens the terminal"
        onClick={openTerminal}
      >
        Message
      </Button>
    </div>
  );
}

export function ToolBody({ item, folder }: { item: ItemOf<"tool" | "ask">; folder?: string }) {
  const whole = useWholeItem(item);
  const { Body } = viewOf(item.data.tool);
  return (
    <>
      <Body call={whole.item.data} folder={folder} />
      {whole.cut && !whole.error && <Callout>This is only the start. The rest is loading…</Callout>}
      <ErrorNote error={whole.error && `This is only the start. ${whole.error}`} />
    </>
  );
}
