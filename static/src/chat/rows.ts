import type { Item, ItemOf } from "../api/types";
import type { Conversation } from "./conversation";

/** Their asks tell the whole story. */
const ASKING_TOOLS = new Set(["AskUserQuestion", "ExitPlanMode"]);

export function isOpenAsk(item: Item): item is ItemOf<"ask"> {
  return item.kind === "ask" && !item.data.outcome;
}

/** The items that get a row of their own. */
export function toRows({ items, floor }: Conversation): Item[] {
  const asks = items.filter((item) => item.kind === "ask");
  const toldByAsk = new Set(
    asks
      .filter(({ data }) => !data.outcome || ASKING_TOOLS.has(data.tool))
      .map(({ data }) => data.tool_item_id),
  );
  return items.filter((item) => {
    if (item.position < floor || toldByAsk.has(item.id)) return false;
    return item.parent_id === null || item.kind === "ask";
  });
}
