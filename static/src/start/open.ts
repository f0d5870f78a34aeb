import type { Session } from "../api/types";
import { navigate, navigateUp, useLocation } from "../app/route";

/** The dialog lies over any view, and is part of the address. */
export function openStartDialog(kind: Session["kind"]) {
  navigate(`${location.pathname}?new=${kind}`);
}

export function closeStartDialog() {
  navigateUp(location.pathname);
}

export function useStartKind(): Session["kind"] | undefined {
  const kind = useLocation(({ query }) => query.get("new"));
  return kind === "claude" || kind === "shell" ? kind : undefined;
}

const JUST_STARTED_MS = 30_000;
const startTimes = new Map<string, number>();

export function noteStart(session: string) {
  startTimes.set(session, Date.now());
}

/** Nobody else is using such a session's terminal yet, so even a phone may size it. */
export function wasJustStartedHere(session: string): boolean {
  return Date.now() - (startTimes.get(session) ?? 0) < JUST_STARTED_MS;
}
