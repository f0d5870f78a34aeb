// How tool calls show in the chat. The choice is this browser's.
import { userKey } from "../account/me";
import { useStored } from "../lib/stored";

export type ToolDisplay = "shown" | "grouped" | "hidden";

export function useChosenToolDisplay() {
  const [display = "shown", setDisplay] = useStored<ToolDisplay>(userKey("tools"));
  return [display, setDisplay] as const;
}

/** Counts only while the choice is Shown. */
export function useToolsHiddenIn(session: string) {
  const [hidden = false, setHidden] = useStored<boolean>(userKey(`tools/${session}`));
  return [hidden, () => setHidden(hidden ? undefined : true)] as const;
}

export function useToolDisplay(session: string): ToolDisplay {
  const [display] = useChosenToolDisplay();
  const [hidden] = useToolsHiddenIn(session);
  return display === "shown" && hidden ? "hidden" : display;
}
