import { Brain, History, ListTree, type LucideIcon, Settings2, SquareTerminal } from "lucide-react";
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
  /** Where it is opened from the session's menu, and has no button. */
  inMenu?: "always" | "on a phone";
};

const isAgent = (session: Session) => session.kind !== "shell";
const isOwnAgent = (session: Session) => isAgent(session) && canDrive(session);

/** What can stand beside the chat, one at a time. */
const PANELS: Panel[] = [
  {
    name: "index",
    label: "Index",
    icon: ListTree,
    View: lazy(() => import("./IndexPanel")),
    isOffered: isAgent,
    inMenu: "on a phone",
  },
  {
    name: "history",
    label: "History",
    icon: History,
    View: lazy(() => import("./HistoryPanel")),
    isOffered: isAgent,
    inMenu: "always",
  },
  {
    name: "memory",
    label: "Memory",
    icon: Brain,
    View: lazy(() => import("./MemoryPanel")),
    isOffered: isOwnAgent,
    inMenu: "always",
  },
  {
    name: "setup",
    label: "Setup",
    icon: Settings2,
    View: lazy(() => import("./SetupPanel")),
    isOffered: isOwnAgent,
    inMenu: "always",
  },
  {
    name: "terminal",
    label: "Terminal",
    icon: SquareTerminal,
    View: lazy(() => import("../terminal/TerminalView")),
    isOffered: isOwnAgent,
    wide: true,
  },
];

export function panelsOf(session: Session): Panel[] {
  return PANELS.filter((panel) => panel.isOffered(session));
}

export function isInMenu({ inMenu }: Panel, phone: boolean): boolean {
  return inMenu === "always" || (phone && inMenu === "on a phone");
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
