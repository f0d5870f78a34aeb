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

/** Nobody else is using these sessions' terminals yet, so even a phone may size them. */
export const startedHere = new Set<string>();
