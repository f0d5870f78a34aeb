import type { Item, ItemOf } from "../api/types";
import type { Conversation } from "./conversation";

export type Row = {
  item: Item;
  /** For a tool call, the settled request for it. */
  permission?: ItemOf<"ask">;
};

export function isOpenAsk({ item }: Row): boolean {
  return item.kind === "ask" && !item.data.outcome;
}

/** A call and its ask share one row: the call's once a permission is settled, else the ask's. */
export function toRows({ items, floor, ceiling }: Conversation): Row[] {
  const shown = items.filter(
    ({ position, parent_id, kind }) =>
      position >= floor && position <= ceiling && (parent_id === null || kind === "ask"),
  );
  const shownIds = new Set(shown.map(({ id }) => id));
  const merged = new Set<string>();
  const permissions = new Map<string, ItemOf<"ask">>();

  for (const ask of shown.filter((item) => item.kind === "ask")) {
    const call = ask.data.tool_item_id;
    if (!call || !shownIds.has(call)) continue;
    const settled = ask.data.ask === "permission" && ask.data.outcome;
    if (settled) permissions.set(call, ask);
    merged.add(settled ? ask.id : call);
  }
  return shown
    .filter(({ id }) => !merged.has(id))
    .map((item) => ({ item, permission: permissions.get(item.id) }));
}
