import { create } from "zustand";

export type Route =
  | { view: "home" | "setup" | "shared" | "tokens" | "unknown" }
  | { view: "session"; session: string; panel?: string };

const BASE_PATH = new URL(document.baseURI).pathname;

function currentRoute(): Route {
  const [first, session, panel] = location.pathname.slice(BASE_PATH.length).split("/");
  if (!first) return { view: "home" };
  if (first === "setup" || first === "shared" || first === "tokens") return { view: first };
  if (first === "sessions" && session) return { view: "session", session, panel };
  return { view: "unknown" };
}

/** With `keepFocus`, the new view leaves the focus where it is, since more keys are coming. */
function current(keepFocus = false) {
  return { route: currentRoute(), query: new URLSearchParams(location.search), keepFocus };
}

export const useLocation = create(() => current());
window.addEventListener("popstate", () => useLocation.setState(current()));

/** Paths are relative to the app's base, so home is the empty one. */
export function urlOf(path: string): string {
  return new URL(path, document.baseURI).href;
}

export function sessionPath(session: string, panel?: string): string {
  return panel ? `sessions/${session}/${panel}` : `sessions/${session}`;
}

/** The chat, scrolled to one of its items. */
export function itemPath(session: string, item: string, panel?: string): string {
  return `${sessionPath(session, panel)}?item=${item}`;
}

export function navigate(path: string, { replace = false, keepFocus = false } = {}) {
  const url = urlOf(path);
  if (replace || url === location.href) history.replaceState(history.state, "", url);
  else history.pushState({ from: location.href }, "", url);
  useLocation.setState(current(keepFocus));
}

/** Leaves for `path`, by going back if that is where the user came from. */
export function navigateUp(path: string) {
  if (history.state?.from === urlOf(path)) history.back();
  else navigate(path, { replace: true });
}

export function useOpenSessionId(): string | undefined {
  return useLocation(({ route }) => (route.view === "session" ? route.session : undefined));
}
