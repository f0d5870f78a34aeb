import { useEffect, useState } from "react";
import { api, call, messageOf } from "../../api/client";
import type { Item, ItemOf } from "../../api/types";
import { follow } from "../../events/follow";
import { useAction } from "../../lib/useAction";
import { merge } from "../../paging/window";

const PAGE_SIZE = 30;
const TRANSCRIPTS_KEPT = 20;

type Transcript = { items: Item[]; olderCursor: string | null };

/** So that a card which scrolls back into sight has its height at once. */
const kept = new Map<string, Transcript>();

function keep(id: string, transcript: Transcript) {
  kept.delete(id);
  kept.set(id, transcript);
  for (const old of [...kept.keys()].slice(0, -TRANSCRIPTS_KEPT)) kept.delete(old);
}

function loadPage(session: string, parent_id: string, cursor?: string) {
  const query = { parent_id, limit: PAGE_SIZE, cursor };
  return call(api.GET("/sessions/{session}/items", { params: { path: { session }, query } }));
}

/** A subagent's newest items, kept current, and the way to its older ones. */
export function useTranscript({ id, session_id: session }: ItemOf<"tool">) {
  const [transcript, setTranscript] = useState(kept.get(id));
  const [error, setError] = useState<string>();

  useEffect(() => transcript && keep(id, transcript), [id, transcript]);
  useEffect(() => {
    const change = (edit: (items: Item[]) => Item[]) =>
      setTranscript((known) => known && { ...known, items: edit(known.items) });

    return follow({
      session,
      reloadOn: "items.reset",
      load: () => loadPage(session, id),
      onLoad({ data, next_cursor }) {
        setTranscript((known) => {
          const overlaps = known?.items.some((item) => item.id === data[0]?.id);
          if (known && overlaps) return { ...known, items: merge(known.items, data) };
          return { items: data, olderCursor: next_cursor };
        });
      },
      // A subagent's text is not streamed, so none of its items is appended to.
      onEvent({ name, data }) {
        const isPut = name === "item.added" || name === "item.updated";
        if (isPut && data.parent_id === id) change((items) => merge(items, [data]));
        if (name === "item.removed") change((items) => items.filter((one) => one.id !== data.id));
      },
      onError: (failure) => setError(messageOf(failure)),
    });
  }, [session, id]);

  const older = useAction(async (cursor: string) => {
    const { data, next_cursor } = await loadPage(session, id, cursor);
    setTranscript((known) => ({
      items: merge(known?.items ?? [], data),
      olderCursor: next_cursor,
    }));
  });

  const { items, olderCursor } = transcript ?? {};
  // A live change to an older item waits for its page.
  const floor = items?.findIndex((item) => item.id === olderCursor) ?? 0;
  return {
    items: items?.slice(Math.max(floor, 0)),
    showOlder: olderCursor ? () => older.run(olderCursor) : undefined,
    pending: older.pending,
    error: error ?? older.error,
  };
}
