// The ways into the trajectory. They load with the chat, and the trajectory itself does not.
import "./entrances.css";
import { ListTree, MessageSquareText } from "lucide-react";
import type { Item, Session } from "../api/types";
import { Link } from "../app/Link";
import { navigate, sessionPath } from "../app/route";
import { useIsPhone } from "../lib/viewport";
import { IconButton } from "../ui/Button";
import { MenuItem } from "../ui/Menu";
import { trajectoryPath, useShowsTrajectory } from "./place";

export function ViewSwitch({ session }: { session: Session }) {
  const shown = useShowsTrajectory();
  if (useIsPhone() || session.kind === "shell") return null;
  return (
    <nav className="view-switch" aria-label="View">
      <Link to={sessionPath(session.id)} aria-current={shown ? undefined : "page"}>
        Chat
      </Link>
      <Link to={trajectoryPath(session.id)} aria-current={shown ? "page" : undefined}>
        Trajectory
      </Link>
    </nav>
  );
}

/** A phone's head has no room for the switch. */
export function ViewMenuItem({ session }: { session: Session }) {
  const shown = useShowsTrajectory();
  if (!useIsPhone() || session.kind === "shell") return null;
  return (
    <MenuItem
      icon={shown ? MessageSquareText : ListTree}
      onClick={() => navigate(shown ? sessionPath(session.id) : trajectoryPath(session.id))}
    >
      {shown ? "Chat" : "Trajectory"}
    </MenuItem>
  );
}

/** Shows while the pointer or the focus is in its parent, at the top right. */
export function LocateButton({ item }: { item: Item }) {
  return (
    <IconButton
      small
      className="locate-button"
      icon={ListTree}
      label="Show in the trajectory"
      onClick={() => navigate(trajectoryPath(item.session_id, { at: item.id }))}
    />
  );
}
