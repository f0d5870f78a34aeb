import { create } from "zustand";
import { canStartSessions, currentUser } from "../account/me";
import { useShortcut } from "../lib/useShortcut";
import { stepThroughList } from "../sessions/order";
import { useSessions } from "../sessions/store";
import { openStartDialog } from "../start/open";
import { startAtOnce } from "../start/start";
import { lazy } from "../ui/lazy";
import { useOpenSessionId } from "./route";

const ShortcutsSheet = lazy(() => import("./ShortcutsSheet"), null);
const useSheet = create(() => ({ open: false }));

export function showShortcuts() {
  useSheet.setState({ open: true });
}

function startClaude(openId = "") {
  const open = useSessions.getState().byId.get(openId);
  if (open?.folder && open.owner_id === currentUser().id) startAtOnce(open.folder);
  else openStartDialog("claude");
}

/** The keys that work in every view. */
export function Shortcuts() {
  const { open } = useSheet();
  const openId = useOpenSessionId();
  const canStart = canStartSessions();
  useShortcut({ key: "?" }, showShortcuts);
  useShortcut({ key: "n" }, canStart ? () => startClaude(openId) : undefined);
  useShortcut({ key: "t" }, canStart ? () => openStartDialog("shell") : undefined);
  useShortcut({ key: "j" }, () => stepThroughList(1));
  useShortcut({ key: "k" }, () => stepThroughList(-1));

  return open && <ShortcutsSheet onClose={() => useSheet.setState({ open: false })} />;
}
