import { create } from "zustand";
import { api, call, hasStatus, messageOf } from "../api/client";
import { retry } from "../api/retry";
import type { Me } from "../api/types";
import { urlOf } from "../app/route";
import { onHubMessage, tellHub } from "../events/link";

/** `me` is undefined until it is known, and null for someone who has not signed in. */
export const useAccount = create<{ me?: Me | null; error?: string }>(() => ({}));

/** The user never changes while a page lives: the end of a sign-in reloads it. */
export function currentUser(): Me {
  const { me } = useAccount.getState();
  if (!me) throw new Error("Nobody is signed in.");
  return me;
}

export function canStartSessions(): boolean {
  return currentUser().home !== null;
}

/** Keeps what is stored in the browser apart from other users'. */
export function userKey(name: string): string {
  return `${currentUser().id}/${name}`;
}

export async function loadMe() {
  try {
    useAccount.setState({ me: await retry(() => call(api.GET("/me"))) });
  } catch (error) {
    useAccount.setState(hasStatus(error, 401) ? { me: null } : { error: messageOf(error) });
  }
}

let leaving = false;

function leave(url?: string) {
  if (leaving || !useAccount.getState().me) return;
  leaving = true;
  if (url) location.assign(url);
  else location.reload();
}

export async function signOut() {
  await call(api.POST("/sign-out"));
  tellHub({ type: "signed-out" });
  leaving = false;
  leave(urlOf(""));
}

api.use({
  onResponse({ response }) {
    if (response.status === 401) leave();
  },
});

onHubMessage((message) => {
  if (message.type === "signed-out") leave();
});
