import type { Item, ItemOf, Session } from "../api/types";
import { Spinner } from "../ui/Spinner";
import { useFold } from "./folds";
import { useConversation } from "./store";
import { useToolDisplay } from "./toolDisplay";
import { Elapsed } from "./tools/CallStatus";
import { isCommand } from "./tools/commands";
import { inputText } from "./tools/view";

function describe({ status, activity }: Session, sending: boolean): string | undefined {
  if (status === "starting") return "Claude is starting…";
  if (status === "working") return activity ?? "Claude is working…";
  return sending ? "Sending…" : undefined;
}

function runsInFront(item: Item): item is ItemOf<"tool"> {
  if (item.kind !== "tool" || item.parent_id) return false;
  return item.data.status === "running" && !item.data.background;
}

/** Keeps its height when it is empty, so that the chat does not move when a turn ends. */
export function WorkingLine({ session, sending }: { session: Session; sending: boolean }) {
  const { conversation } = useConversation(session.id);
  const hidden = useToolDisplay(session.id) === "hidden";
  const running = conversation?.items.find(runsInFront);
  if (hidden && running && session.status === "working") return <Running item={running} />;

  const text = describe(session, sending);
  return (
    <p className="working-line" role="status">
      {text && <Spinner />}
      <span className="truncate">{text}</span>
    </p>
  );
}

function Running({ item }: { item: ItemOf<"tool"> }) {
  const [open, toggle] = useFold(item.id);
  const call = item.data;
  const name = isCommand(call) && (inputText(call, "description") || inputText(call, "command"));
  return (
    <button type="button" className="working-line" aria-expanded={open} onClick={toggle}>
      <Spinner />
      <span className="truncate">Claude is running {name || item.text}</span>
      <span className="fold-result">
        <Elapsed since={item.at} />
      </span>
    </button>
  );
}
