import { create } from "zustand";
import { currentUser } from "../account/me";
import { api, call, messageOf } from "../api/client";
import { everyPage } from "../api/pages";
import type { Session } from "../api/types";
import { follow } from "../events/follow";

const PAGE_SIZE = 50;

type SessionsState = {
  byId: ReadonlyMap<string, Session>;
  loaded: boolean;
  /** Each fresh load forgets the sessions that were added from elsewhere. */
  loads: number;
  nextCursor: string | null;
  error?: string;
};

export const useSessions = create<SessionsState>(() => ({
  byId: new Map(),
  loaded: false,
  loads: 0,
  nextCursor: null,
}));

export function useSession(id: string | undefined): Session | undefined {
  return useSessions((state) => (id ? state.byId.get(id) : undefined));
}

export function useNeedsYouCount(exceptId?: string): number {
  return useSessions(
    ({ byId }) =>
      [...byId.values()].filter(({ id, status }) => status === "needs_you" && id !== exceptId)
        .length,
  );
}

/** Events leave `can_drive` out. */
export function canDrive(session: Session): boolean {
  return session.can_drive ?? session.owner_id === currentUser().id;
}

function newerOf(known: Session | undefined, arrived: Session): Session {
  return known && known.rev > arrived.rev ? { ...arrived, ...known } : { ...known, ...arrived };
}

export function keepSessions(sessions: Session[]) {
  useSessions.setState((state) => {
    const byId = new Map(state.byId);
    for (const session of sessions) byId.set(session.id, newerOf(byId.get(session.id), session));
    return { byId };
  });
}

function loadPage(query: { cursor?: string; live?: boolean }) {
  return call(api.GET("/sessions", { params: { query: { limit: PAGE_SIZE, ...query } } }));
}

/** The newest page, and every live session however old. */
async function loadList() {
  const page = await loadPage({});
  const live = page.next_cursor
    ? await everyPage((cursor) => loadPage({ cursor, live: true }))
    : [];
  return { ...page, data: [...page.data, ...live] };
}

export async function loadMoreSessions() {
  const { nextCursor } = useSessions.getState();
  if (!nextCursor) return;
  const page = await loadPage({ cursor: nextCursor });
  keepSessions(page.data);
  useSessions.setState({ nextCursor: page.next_cursor });
}

export function followSessions() {
  return follow({
    load: loadList,
    reloadOn: "access.changed",
    onLoad({ data, next_cursor }) {
      const { byId: known, loaded } = useSessions.getState();
      // Before the first load, only the open session is known, and it may be older than the page.
      const byId = new Map(loaded ? [] : known);
      for (const one of data) byId.set(one.id, newerOf(known.get(one.id), one));
      const loads = useSessions.getState().loads + 1;
      useSessions.setState({
        byId,
        loads,
        loaded: true,
        nextCursor: next_cursor,
        error: undefined,
      });
    },
    onEvent({ name, data }) {
      if (name === "session.added" || name === "session.updated") keepSessions([data]);
    },
    onError: (error) => useSessions.setState({ error: messageOf(error) }),
  });
}
