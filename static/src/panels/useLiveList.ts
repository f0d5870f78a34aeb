import { useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../api/client";
import { retry } from "../api/retry";
import type { Item } from "../api/types";
import { follow } from "../events/follow";
import type { ServerEvent } from "../events/messages";
import { sleep } from "../lib/time";

/** A busy turn changes a list many times a second. */
const REFRESH_MS = 250;

type Page<Row> = { data: Row[]; next_cursor: string | null; event_id: number };

type Source<Row, First> = {
  load: (cursor?: string) => Promise<First & Page<Row>>;
  keyOf: (row: Row) => string;
  /** Whether the list may be different after a change to this item. */
  dependsOn: (item: Item) => boolean;
  /** For a list of items: the rows with this change, or undefined if it is to none of them. */
  change?: (rows: Row[], item: Item) => Row[] | undefined;
};

export type LiveList<Row> = {
  rows?: Row[];
  error?: string;
  loadMore?: () => Promise<void>;
};

/** What changes moves to a list's top, so a fresh first page joins the rest where they overlap. */
function withTop<Row, P extends Page<Row>>(known: P, top: P, keyOf: (row: Row) => string): P {
  const keys = top.data.map(keyOf);
  const seam = known.data.findIndex((row) => keyOf(row) === keys.at(-1));
  if (seam < 0 || !top.next_cursor) return top;
  const rest = known.data.slice(seam + 1).filter((row) => !keys.includes(keyOf(row)));
  const next_cursor = rest.length > 0 ? known.next_cursor : top.next_cursor;
  return { ...top, data: [...top.data, ...rest], next_cursor };
}

/** A paged list that is drawn from a session's items, and kept up with them. */
export function useLiveList<Row, First>(session: string | undefined, source: Source<Row, First>) {
  type Known = First & Page<Row>;
  const [page, setPage] = useState<Known>();
  const [error, setError] = useState<string>();
  const load = useEffectEvent(() => source.load());

  /** Returns whether the top has to be loaded again. */
  const apply = useEffectEvent(({ name, data }: ServerEvent) => {
    if (name === "item.removed") {
      const isKept = (row: Row) => source.keyOf(row) !== data.id;
      setPage((known) => known && { ...known, data: known.data.filter(isKept) });
      return true;
    }
    if ((name !== "item.added" && name !== "item.updated") || !source.dependsOn(data)) return false;
    setPage(
      (known) => known && { ...known, data: source.change?.(known.data, data) ?? known.data },
    );
    return true;
  });
  const takeTop = useEffectEvent((top: Known) =>
    setPage((known) => known && withTop(known, top, source.keyOf)),
  );

  useEffect(() => {
    if (!session) return;
    const stopped = new AbortController();
    const { signal } = stopped;
    const onError = (failure: unknown) => signal.aborted || setError(messageOf(failure));
    let isStale = false;
    let isRefreshing = false;

    async function refresh() {
      isRefreshing = true;
      while (isStale) {
        await sleep(REFRESH_MS);
        isStale = false;
        signal.throwIfAborted();
        const top = await retry(load, { signal });
        signal.throwIfAborted();
        takeTop(top);
      }
      isRefreshing = false;
    }
    const stop = follow({
      session,
      reloadOn: "items.reset",
      load,
      onLoad: setPage,
      onError,
      onEvent(event) {
        if (!apply(event)) return;
        isStale = true;
        if (!isRefreshing) refresh().catch(onError);
      },
    });
    return () => {
      stop();
      stopped.abort();
      setPage(undefined);
      setError(undefined);
    };
  }, [session]);

  async function loadMore() {
    const cursor = page?.next_cursor ?? undefined;
    const { data, next_cursor } = await source.load(cursor);
    setPage((known) => {
      if (!known || known.next_cursor !== cursor) return known;
      const keys = new Set(known.data.map(source.keyOf));
      const added = data.filter((row) => !keys.has(source.keyOf(row)));
      return { ...known, data: [...known.data, ...added], next_cursor };
    });
  }

  return { page, rows: page?.data, error, loadMore: page?.next_cursor ? loadMore : undefined };
}
