import { create } from "zustand";
import { canStartSessions } from "../account/me";
import { useShortcut } from "../lib/useShortcut";
import { stepThroughList } from "../sessions/order";
import { openStartDialog } from "../start/open";
import { lazy } from "../ui/lazy";

const ShortcutsSheet = lazy(() => import("./ShortcutsSheet"), null);
const useSheet = create(() => ({ open: false }));

export function showShortcuts() {
  useSheet.setState({ open: true });
}

/** The keys that work in every view. */
export function Shortcuts() {
  const { open } = useSheet();
  const canStart = canStartSessions();
  useShortcut({ key: "?" }, showShortcuts);
  useShortcut({ key: "n" }, canStart ? () => openStartDialog("claude") : undefined);
  useShortcut({ key: "t" }, canStart ? () => openStartDialog("shell") : undefined);
  useShortcut({ key: "j" }, () => stepThroughList(1));
  useShortcut({ key: "k" }, () => stepThroughList(-1));

  return open && <ShortcutsSheet onClose={() => useSheet.setState({ open: false })} />;
}
