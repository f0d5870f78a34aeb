import { type LucideIcon, SquareTerminal } from "lucide-react";
import type { ComponentType } from "react";
import type { Session } from "../api/types";
import { navigate, navigateUp, sessionPath } from "../app/route";
import { canDrive } from "../sessions/store";
import { lazy } from "../ui/lazy";

export type Panel = {
  /** Its part of the address: sessions/ID/NAME. */
  name: string;
  label: string;
  icon: LucideIcon;
  View: ComponentType<{ session: Session }>;
  isOffered: (session: Session) => boolean;
  /** Takes half of the view. */
  wide?: boolean;
};

/** What can stand beside the chat, one at a time. Each gets a button in the head. */
const PANELS: Panel[] = [
  {
    name: "terminal",
    label: "Terminal",
    icon: SquareTerminal,
    View: lazy(() => import("../terminal/TerminalView")),
    isOffered: (session) => session.kind !== "shell" && canDrive(session),
    wide: true,
  },
];

export function panelsOf(session: Session): Panel[] {
  return PANELS.filter((panel) => panel.isOffered(session));
}

export function findPanel(session: Session, name?: string): Panel | undefined {
  return panelsOf(session).find((panel) => panel.name === name);
}

export function openPanel(session: Pick<Session, "id">, name: string) {
  navigate(sessionPath(session.id, name));
}

export function closePanel(session: Session) {
  navigateUp(sessionPath(session.id));
}
