// How pages and events become the conversation on screen. Nothing here has a side effect.
import type { Item, Prompt, Schemas } from "../api/types";
import type { ServerEvent } from "../events/messages";
import { CROWDED_ENTRIES, merge, thinned, type Window, windowOf } from "../paging/window";

export type Conversation = Window<Item> & {
  /** Counts the fresh loads, each of which starts the list anew. */
  load: number;
  prompts: Prompt[];
};

export function fromPage(page: Schemas["ItemPage"], load: number): Conversation {
  return { ...windowOf(page), load, prompts: [] };
}

export function isCrowded({ items }: Conversation): boolean {
  return items.filter(({ parent_id }) => parent_id === null).length > CROWDED_ENTRIES;
}

/** Subagents' items have positions of their own, and stay as long as their tool call does. */
export function thinnedAround(known: Conversation, reading: number): Conversation {
  const own = known.items.filter(({ parent_id }) => parent_id === null);
  const kept = thinned({ ...known, items: own }, reading);
  const keptIds = new Set(kept.items.map(({ id }) => id));
  const nested = known.items.filter(({ parent_id }) => parent_id && keptIds.has(parent_id));
  return { ...known, ...kept, items: merge(kept.items, nested) };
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
