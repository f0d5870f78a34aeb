import { Search } from "lucide-react";
import type { Session } from "../api/types";
import { navigate, sessionPath } from "../app/route";
import { isPhone } from "../lib/viewport";
import { useShowsTrajectory } from "../trajectory/place";
import { MenuItem } from "../ui/Menu";
import { openFind } from "./open";

export function FindMenuItem({ session }: { session: Session }) {
  const showsTrajectory = useShowsTrajectory();
  if (session.kind === "shell") return null;

  function open() {
    if (showsTrajectory || isPhone()) navigate(sessionPath(session.id));
    openFind(session.id);
  }
  return (
    <MenuItem icon={Search} onClick={open}>
      Find in conversation
    </MenuItem>
  );
}
