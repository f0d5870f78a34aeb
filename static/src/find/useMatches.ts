import { useEffect, useState } from "react";
import { api, call, messageOf } from "../api/client";
import { retryWhileBusy } from "../api/retry";
import type { Schemas } from "../api/types";

type Matches = Schemas["Matches"];
/** With no `number`, the last match is wanted. */
type Wanted = { query: string; number?: number };
type Found = Matches & { query: string; number: number };

/** The match's item, and which of that item's matches it is, from 0. */
export type Match = { item: string; index: number };

function matchIn({ data }: Matches, number: number): Match | undefined {
  const entry = data.find(({ first, count }) => number >= first && number < first + count);
  return entry && { item: entry.item_id, index: number - entry.first };
}

/** The server finds and numbers the matches, and sends those near the one that is shown. */
export function useMatches(session: string) {
  const [wanted, setWanted] = useState<Wanted>();
  const [found, setFound] = useState<Found>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    if (!wanted) return;
    const outdated = new AbortController();
    const { signal } = outdated;
    const { query, number } = wanted;
    const params = { path: { session }, query: { q: query, around: number } };
    const load = () => call(api.GET("/sessions/{session}/matches", { params, signal }));
    retryWhileBusy(load, signal).then(
      (matches) => {
        if (signal.aborted) return;
        setFound({ ...matches, query, number: Math.min(number ?? matches.total, matches.total) });
        setWanted(undefined);
      },
      (failure) => {
        if (signal.aborted) return;
        setError(messageOf(failure));
        setWanted(undefined);
      },
    );
    return () => outdated.abort();
  }, [session, wanted]);

  function search(query: string) {
    setError(undefined);
    setWanted(query ? { query } : undefined);
    if (!query) setFound(undefined);
  }

  function move(by: 1 | -1) {
    if (!found || wanted) return;
    // The conversation may have grown since nothing was found.
    if (found.total === 0) return search(found.query);
    const number = ((found.number - 1 + by + found.total) % found.total) + 1;
    const wraps = number !== found.number + by;
    if (!wraps && matchIn(found, number)) setFound({ ...found, number });
    else setWanted({ query: found.query, number: wraps && by < 0 ? undefined : number });
  }

  const match = found && matchIn(found, found.number);
  return { found, match, error, pending: wanted !== undefined, search, move };
}
