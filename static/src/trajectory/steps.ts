import type { Schemas } from "../api/types";
import { formatDuration } from "../lib/format";

export type Step = Schemas["Step"];

export const KIND_NAMES: Record<Step["kind"], string> = {
  system: "System",
  user: "User",
  context: "Context",
  assistant: "Assistant",
  tool: "Tool",
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function formatTokens(count: number | null): string {
  return COMPACT.format(count ?? 0).toLowerCase();
}

export function formatStepTime(ms: number): string {
  return ms < 1000 ? `${ms} ms` : formatDuration(ms);
}
