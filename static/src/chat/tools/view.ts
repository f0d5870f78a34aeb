import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { ItemOf } from "../../api/types";
import { textAt } from "../untrusted";

/** A tool call. One that waits for permission has only its tool and input. */
export type Call = Pick<ItemOf<"tool">["data"], "tool" | "input"> & Partial<ItemOf<"tool">["data"]>;

/** How one tool looks, in its own card and in a permission card. */
export type ToolView = {
  icon: LucideIcon;
  verb: (call: Call) => string;
  target: (call: Call, folder?: string) => string;
  /** Completes "Claude wants to". */
  wish: (call: Call, folder?: string) => string;
  /** The end of the closed card's line, once the call is done. */
  result?: (call: Call) => ReactNode;
  /** Shown under the line while the card is closed. */
  Preview?: ComponentType<{ call: Call }>;
  /** One or more panes. */
  Body: ComponentType<{ call: Call; folder?: string }>;
  /** Says what several calls did. Neighbours with the same function make one group. */
  group?: (calls: Call[]) => string;
};

export function inputText({ input }: Pick<Call, "input">, field: string): string {
  return textAt(input, field);
}
