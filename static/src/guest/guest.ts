// Someone who came by a share link, and has its token in place of a sign-in.
import type { Session } from "../api/types";

type Right = NonNullable<Session["rights"]>[number];

let rights: Right[] | undefined;

/** A link's rights never change, so they are set once, before anything is drawn. */
export function becomeGuest(granted: Right[]) {
  rights = granted;
}

export function isGuest(): boolean {
  return rights !== undefined;
}

export function guestMay(right: Right): boolean {
  return rights?.includes(right) ?? false;
}
