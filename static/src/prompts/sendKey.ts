import type { KeyboardEvent } from "react";
import { useStored } from "../lib/stored";

export type SendKey = "enter" | "mod_enter";

/** Kept for each browser, since a phone and a desktop call for different answers. */
export function useSendKey() {
  const [sendKey = "enter", setSendKey] = useStored<SendKey>("send-key");
  return [sendKey, setSendKey] as const;
}

/** Ctrl or Cmd with Enter sends under either setting. */
export function isSendKey(event: KeyboardEvent, sendKey: SendKey): boolean {
  if (event.key !== "Enter" || event.shiftKey) return false;
  return sendKey === "enter" || event.ctrlKey || event.metaKey;
}
