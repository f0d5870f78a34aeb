import type { Item, ItemOf } from "../api/types";
import type { Conversation } from "./conversation";
import type { Folds } from "./folds";
import type { ToolDisplay } from "./toolDisplay";
import { isCommand } from "./tools/commands";
import { viewOf } from "./tools/registry";

export type Group = { key: string; members: ItemOf<"tool">[]; open: boolean };

export type Row = {
  item: Item;
  /** For a tool call, the settled request for it. */
  permission?: ItemOf<"ask">;
  /** The group whose line stands above this call, or in its place while the group is closed. */
  group?: Group;
  inGroup?: boolean;
  /** A call that shows although calls are hidden, and so keeps to one line. */
  terse?: boolean;
  /** The end of a failed turn that had a prompt, and that no other prompt has followed. */
  retryable?: boolean;
};

type CallRow = Row & { item: ItemOf<"tool"> };

export function isOpenAsk({ item }: Row): boolean {
  return item.kind === "ask" && !item.data.outcome;
}

/** A call and its ask share one row: the call's once a permission is settled, else the ask's. */
function withAsksJoined(items: Item[]): Row[] {
  const ids = new Set(items.map(({ id }) => id));
  const merged = new Set<string>();
  const permissions = new Map<string, ItemOf<"ask">>();

  for (const ask of items.filter((item) => item.kind === "ask")) {
    const call = ask.data.tool_item_id;
    if (!call || !ids.has(call)) continue;
    const settled = ask.data.ask === "permission" && ask.data.outcome;
    if (settled) permissions.set(call, ask);
    merged.add(settled ? ask.id : call);
  }
  return items
    .filter(({ id }) => !merged.has(id))
    .map((item) => ({ item, permission: permissions.get(item.id) }));
}

/** An open card is never hidden, which is how a jump or the working line reveals one. */
function withCallsHidden(rows: Row[], folds: Folds): Row[] {
  return rows.flatMap((row) => {
    const { id, kind, data } = row.item;
    if (folds[id]) return row;
    if (kind === "tool") {
      return data.status === "running" && data.background ? { ...row, terse: true } : [];
    }
    return kind === "ask" && data.ask === "permission" && data.outcome ? [] : row;
  });
}

/** What neighbours must share to be grouped. Live output and images stay in sight. */
function groupKind({ item }: Row) {
  if (item.kind !== "tool" || item.data.images) return undefined;
  if (item.data.status === "running" && isCommand(item.data)) return undefined;
  return viewOf(item.data.tool).group;
}

function asGroup([first, ...rest]: CallRow[], folds: Folds): Row[] {
  if (!first) return [];
  const key = `${first.item.id}/group`;
  const members = [first, ...rest].map(({ item }) => item);
  const open = Boolean(folds[key]) || members.some(({ id }) => folds[id]);
  const shown = [{ ...first, group: { key, members, open } }, ...(open ? rest : [])];
  return shown.map((row) => ({ ...row, inGroup: true }));
}

function withCallsGrouped(rows: Row[], folds: Folds): Row[] {
  const runs: Row[][] = [];
  let lastKind: ReturnType<typeof groupKind>;
  for (const row of rows) {
    const kind = groupKind(row);
    if (kind && kind === lastKind) runs.at(-1)?.push(row);
    else runs.push([row]);
    lastKind = kind;
  }
  return runs.flatMap((run) => (run.length > 1 ? asGroup(run as CallRow[], folds) : run));
}

function withRetry(rows: Row[], { olderCursor, newerCursor }: Conversation): Row[] {
  const last = rows.findLast(({ item }) => item.kind === "prompt" || item.kind === "turn_end");
  if (newerCursor || last?.item.kind !== "turn_end") return rows;
  const { turn, data } = last.item;
  const startsEarlier = olderCursor !== null && rows[0]?.item.turn === turn;
  const hasPrompt = rows.some(({ item }) => item.kind === "prompt" && item.turn === turn);
  if (data.outcome !== "failed" || data.retried || !(hasPrompt || startsEarlier)) return rows;
  return rows.map((row) => (row === last ? { ...row, retryable: true } : row));
}

export function toRows(conversation: Conversation, display: ToolDisplay, folds: Folds): Row[] {
  const { items, floor, ceiling } = conversation;
  const loaded = items.filter(
    ({ position, parent_id, kind }) =>
      position >= floor && position <= ceiling && (parent_id === null || kind === "ask"),
  );
  const rows = withRetry(withAsksJoined(loaded), conversation);
  if (display === "hidden") return withCallsHidden(rows, folds);
  return display === "grouped" ? withCallsGrouped(rows, folds) : rows;
}
