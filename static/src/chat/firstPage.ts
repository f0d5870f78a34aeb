// An address that names a session has its conversation asked for at once. Waiting for the user,
// the list and the chat's code first would cost a slow link a round trip each.
import { api, call, inSession } from "../api/client";
import { useLocation } from "../app/route";
import { keepSessions } from "../sessions/store";

const PAGE_SIZE = 60;

export function loadItems(
  session: string,
  from: { cursor?: string; after?: string; around?: string },
) {
  const params = { path: { session }, query: { limit: PAGE_SIZE, ...from } };
  return call(api.GET("/sessions/{session}/items", { params }));
}

let early: { session: string; around?: string; page: ReturnType<typeof loadItems> } | undefined;

export function askForFirstPage() {
  const { route, query } = useLocation.getState();
  if (route.view !== "session") return;
  const around = query.get("item") ?? undefined;
  early = { session: route.session, around, page: loadItems(route.session, { around }) };
  const row = call(api.GET("/sessions/{session}", inSession(route.session)));
  const kept = row.then((session) => keepSessions([session]));
  // Whatever fails here is tried again, and reported, by the view that needs it.
  Promise.allSettled([early.page, kept, import("../app/SessionView"), import("./Chat")]);
}

/** Events since an early page are replayed from its event id, so it is never stale. */
export function loadFirstPage(session: string, around?: string) {
  const load = () => loadItems(session, { around });
  const page = early?.session === session && early.around === around ? early.page : undefined;
  early = undefined;
  return page?.catch(load) ?? load();
}
