// What the server, the hub and the tabs tell each other.
import type { Item, Prompt, Schemas, Session } from "../api/types";

export type ServerEvent =
  | { name: "session.added" | "session.updated" | "session.status"; data: Session }
  | { name: "access.changed"; data: object }
  | { name: "item.added" | "item.updated"; data: Item }
  | { name: "item.appended"; data: Schemas["ItemAppended"] }
  | { name: "item.removed"; data: Schemas["ItemRemoved"] }
  | { name: "items.reset" | "steps.changed"; data: { session_id: string } }
  | { name: "prompt.updated"; data: Prompt };

/** Whether an event comes on every stream, or only for the sessions that a stream names. */
export const EVENT_SCOPES: Record<ServerEvent["name"], "list" | "session"> = {
  "session.added": "list",
  "session.updated": "list",
  "session.status": "list",
  "access.changed": "list",
  "item.added": "session",
  "item.updated": "session",
  "item.appended": "session",
  "item.removed": "session",
  "items.reset": "session",
  "steps.changed": "session",
  "prompt.updated": "session",
};

export type TabMessage =
  | { type: "join"; apiUrl: string }
  | { type: "leave" | "alive" | "wake" | "signed-out" }
  /** With no session, it follows the list. */
  | { type: "follow"; key: string; session?: string; after: number }
  | { type: "view"; key: string }
  | { type: "drop"; key: string };

export type HubMessage =
  /** `stream` is set while the stream is open. */
  | { type: "link"; stream?: string }
  | { type: "event"; key: string; event: ServerEvent }
  | { type: "frame"; frame: Schemas["TerminalFrame"] }
  | { type: "resync" | "reset" | "forgotten" | "alive" | "signed-out" };
