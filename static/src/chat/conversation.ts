// How pages and events become the conversation on screen. Nothing here has a side effect.
import type { Item, Prompt, Schemas } from "../api/types";
import type { ServerEvent } from "../events/messages";

export type Conversation = {
  /** By position. A live change to an item older than `floor` waits here for its page. */
  items: Item[];
  floor: number;
  olderCursor: string | null;
  /** Whether the last change put an older page in front. */
  prepended: boolean;
  prompts: Prompt[];
};

type Revised = { id: string; rev: number; position: number };

function merge<Row extends Revised>(known: Row[], arrived: Row[]): Row[] {
  const byId = new Map(known.map((row) => [row.id, row]));
  for (const row of arrived) {
    if (row.rev > (byId.get(row.id)?.rev ?? -1)) byId.set(row.id, row);
  }
  return [...byId.values()].sort((a, b) => a.position - b.position);
}

function edgeOf({ data, next_cursor }: Schemas["ItemPage"]) {
  const floor = next_cursor && data[0] ? data[0].position : Number.NEGATIVE_INFINITY;
  return { floor, olderCursor: next_cursor };
}

export function fromPage(page: Schemas["ItemPage"]): Conversation {
  return { items: page.data, ...edgeOf(page), prepended: false, prompts: [] };
}

export function withOlderPage(known: Conversation, page: Schemas["ItemPage"]): Conversation {
  return { ...known, items: merge(known.items, page.data), ...edgeOf(page), prepended: true };
}

export function withItem(known: Conversation, item: Item): Conversation {
  return { ...known, items: merge(known.items, [item]), prepended: false };
}

export function withPrompt(known: Conversation, prompt: Prompt): Conversation {
  return { ...known, prompts: merge(known.prompts, [prompt]) };
}

export function withEvent(known: Conversation, { name, data }: ServerEvent): Conversation {
  switch (name) {
    case "item.added":
    case "item.updated":
      return withItem(known, data);
    case "item.appended": {
      const item = known.items.findLast(({ id }) => id === data.id);
      if (item?.rev !== data.rev - 1) return known;
      return withItem(known, { ...item, rev: data.rev, text: item.text + data.text });
    }
    case "item.removed":
      return { ...known, items: known.items.filter(({ id }) => id !== data.id), prepended: false };
    case "prompt.updated":
      return withPrompt(known, data);
    default:
      return known;
  }
}
