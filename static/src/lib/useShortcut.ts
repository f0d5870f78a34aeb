import { useEffect, useEffectEvent } from "react";
import { hasMod, isTyping } from "./keys";

type Shortcut = { key: string; mod?: boolean };

function matches(event: KeyboardEvent, { key, mod }: Shortcut): boolean {
  if (event.key?.toLowerCase() !== key || event.altKey || event.repeat) return false;
  if (mod) return hasMod(event) && !event.shiftKey;
  return !event.ctrlKey && !event.metaKey && !isTyping(event);
}

/** A single key works outside text fields. One with Cmd or Ctrl works everywhere. */
export function useShortcut(shortcut: Shortcut, run: (() => void) | undefined) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!run || !matches(event, shortcut)) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  });
  useEffect(() => {
    // Captured, so that the terminal does not get the key too.
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  }, []);
}
