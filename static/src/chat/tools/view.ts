import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { ItemOf } from "../../api/types";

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
  Result?: ComponentType<{ call: Call }>;
  /** One or more panes. */
  Body: ComponentType<{ call: Call }>;
};

/** The model writes the input, so no field can be relied on. */
export function inputText({ input }: Pick<Call, "input">, field: string): string {
  const value = input[field];
  return typeof value === "string" ? value : "";
}
