import { useEffect, useEffectEvent, useRef, useState } from "react";
import { api, call, hasStatus, messageOf } from "../api/client";
import { retry } from "../api/retry";
import type { Schemas } from "../api/types";
import { follow } from "../events/follow";
import { lanes } from "../lib/lanes";
import { cursorOf, type Side, thinned, type Window, windowOf, withPage } from "../paging/window";
import { toast } from "../ui/Toasts";
import type { Place } from "./place";
import type { Step } from "./steps";

const PAGE_SIZE = 150;
/** A working session changes many times a second. */
const REFRESH_PAUSE_MS = 200;

/** A filtered page may cost the server a read of the whole transcript. */
const oneAtATime = lanes(1);

export type Filter = { q?: string; tools: boolean; folded: boolean };

export type Ledger = Window<Step> & {
  /** Counts the fresh loads, each of which starts the list anew. */
  load: number;
  agent?: string;
  /** The place that it was loaded around, and the step that this turned out to be. */
  around?: { at: string; step: string };
};

type From = { cursor?: string; after?: string; around?: string };

/** The newest page replaces the loaded end. Undefined if steps lie between the two. */
function withEnd(known: Ledger, page: Schemas["StepPage"]): Ledger | undefined {
  const from = page.next_cursor && page.data[0] ? page.data[0].position : -1;
  if (from > (known.items.at(-1)?.position ?? -1)) return undefined;
  const kept = known.items.filter(({ position }) => position < from);
  const fresh = page.data.filter(({ position }) => position >= known.floor);
  return { ...known, items: [...kept, ...fresh], prepended: false };
}

/** The steps around a place, or at the end, kept current. */
export function useSteps(session: string, place: Place, filter: Filter) {
  const [ledger, setLedger] = useState<Ledger>();
  const [error, setError] = useState<string>();
  const [restart, setRestart] = useState<{ endOf?: string }>({});
  const followsEnd = useRef(true);
  const source = JSON.stringify([session, place.agent, filter]);

  function loadSteps(from: From, outdated?: AbortSignal) {
    const query = { limit: PAGE_SIZE, parent_id: place.agent, ...filter, ...from };
    function load() {
      outdated?.throwIfAborted();
      return call(api.GET("/sessions/{session}/steps", { params: { path: { session }, query } }));
    }
    const isFiltered = filter.q || !filter.tools || filter.folded;
    return isFiltered ? oneAtATime(load) : load();
  }

  const loadFirst = useEffectEvent(async (outdated: AbortSignal) => {
    const at = restart.endOf === source ? undefined : place.at;
    try {
      return { ...(await loadSteps({ around: at }, outdated)), at };
    } catch (failure) {
      if (!at || !hasStatus(failure, 400, 404, 422)) throw failure;
      toast("That step is not in the transcript.");
      return { ...(await loadSteps({}, outdated)), at: undefined };
    }
  });

  const loadEnd = useEffectEvent((outdated: AbortSignal) =>
    ledger?.newerCursor ? undefined : loadSteps({}, outdated),
  );
  const takeEnd = useEffectEvent((page: Schemas["StepPage"]) => {
    if (!ledger || ledger.newerCursor) return;
    if (withEnd(ledger, page))
      return setLedger((known) => known && (withEnd(known, page) ?? known));
    if (followsEnd.current) return setRestart({ endOf: source });
    const unfinished = { data: ledger.items.slice(-1), next_cursor: null, has_newer: true };
    setLedger((known) => known && withPage(known, unfinished, "newer"));
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each of them calls for a new load
  useEffect(() => {
    let refreshing = Promise.resolve();
    let isDue = false;
    const over = new AbortController();
    const { signal } = over;

    async function refresh() {
      isDue = false;
      const page = await retry(async () => await loadEnd(signal), { signal });
      if (page && !signal.aborted) takeEnd(page);
      await new Promise((resolve) => setTimeout(resolve, REFRESH_PAUSE_MS));
    }
    function onError(failure: unknown) {
      if (!signal.aborted) setError(messageOf(failure));
    }
    const stop = follow({
      session,
      reloadOn: "access.changed",
      load: () => loadFirst(signal),
      onLoad({ at, around_id, parent_id, ...page }) {
        const around = at && around_id ? { at, step: around_id } : undefined;
        const agent = parent_id ?? undefined;
        followsEnd.current = !around;
        setError(undefined);
        setLedger((known) => ({ ...windowOf(page), load: (known?.load ?? 0) + 1, agent, around }));
      },
      onEvent({ name }) {
        if (name !== "steps.changed" || isDue) return;
        isDue = true;
        refreshing = refreshing.then(refresh).catch(onError);
      },
      onError,
    });
    return () => {
      over.abort();
      stop();
    };
  }, [source, restart]);

  async function loadPage(side: Side, ready: () => Promise<void>) {
    const cursor = ledger && cursorOf(ledger, side);
    if (!cursor) return;
    const page = await retry(() => loadSteps(side === "older" ? { cursor } : { after: cursor }));
    await ready();
    setLedger((known) => (known?.load === ledger.load ? withPage(known, page, side) : known));
  }

  return {
    ledger,
    error,
    loadPage,
    reload: (atEnd: boolean) => setRestart({ endOf: atEnd ? source : undefined }),
    thin: ({ position }: Step) =>
      setLedger((known) => known && { ...known, ...thinned(known, position) }),
    noteFollowsEnd(atEnd: boolean) {
      followsEnd.current = atEnd;
    },
  };
}
