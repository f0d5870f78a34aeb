import { Wrench } from "lucide-react";
import type { Session } from "../api/types";
import { useShowsTrajectory } from "../trajectory/place";
import { IconButton } from "../ui/Button";
import { MenuItem } from "../ui/Menu";
import { useChosenToolDisplay, useToolsHiddenIn } from "./toolDisplay";

/** Hides one session's tool calls. A phone's head has no room, so there it is in the menu. */
export function ToolsButton({ session, inMenu }: { session: Session; inMenu?: boolean }) {
  const [display] = useChosenToolDisplay();
  const [hidden, toggle] = useToolsHiddenIn(session.id);
  const showsTrajectory = useShowsTrajectory();
  if (display !== "shown" || showsTrajectory || session.kind === "shell") return null;
  if (!inMenu) {
    return (
      <IconButton icon={Wrench} label="Hide tool calls" aria-pressed={hidden} onClick={toggle} />
    );
  }
  return (
    <MenuItem icon={Wrench} onClick={toggle}>
      {hidden ? "Show tool calls" : "Hide tool calls"}
    </MenuItem>
  );
}
