import { useEffect, useEffectEvent } from "react";
import { hasMod } from "../lib/keys";

/** Cmd/Ctrl+F, except in a terminal, where it moves the cursor, and in dialogs and panels. */
export function useFindKey(run: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key?.toLowerCase() !== "f" || !hasMod(event) || event.shiftKey || event.altKey)
      return;
    if ((event.target as Element).closest?.(".xterm, .side-panel, [role=dialog]")) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
