import type { ItemOf } from "../../api/types";
import { Callout, ErrorNote } from "../../ui/Callout";
import { Spinner } from "../../ui/Spinner";
import { byWhom, outcomeNote } from "../asks/outcome";
import { FoldCard } from "../cards/FoldCard";
import type { CardProps } from "../cards/props";
import { useWholeItem } from "../useWholeItem";
import { viewOf } from "./registry";

export function ToolCard({ item, permission, folder }: CardProps<"tool">) {
  const call = item.data;
  const view = viewOf(call.tool);
  return (
    <FoldCard
      id={item.id}
      icon={view.icon}
      verb={view.verb(call)}
      target={view.target(call, folder)}
      result={
        <>
          {resultOf(call)} {permission && <Verdict permission={permission} />}
        </>
      }
      note={permission && outcomeNote(permission)}
    >
      <ToolBody item={item} />
    </FoldCard>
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

function resultOf(call: ItemOf<"tool">["data"]) {
  const { Result } = viewOf(call.tool);
  switch (call.status) {
    case "running":
      return (
        <>
          <Spinner /> running
        </>
      );
    case "done":
      return Result && <Result call={call} />;
    case "failed":
      return (
        <span className="tone-bad">{call.exit_code ? `exit ${call.exit_code}` : "failed"}</span>
      );
    default:
      return call.status;
  }
}

export function ToolBody({ item }: { item: ItemOf<"tool" | "ask"> }) {
  const whole = useWholeItem(item);
  const { Body } = viewOf(item.data.tool);
  return (
    <>
      <Body call={whole.item.data} />
      {whole.cut && !whole.error && <Callout>This is only the start. The rest is loading…</Callout>}
      <ErrorNote error={whole.error && `This is only the start. ${whole.error}`} />
    </>
  );
}
