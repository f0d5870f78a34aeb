import type { ItemOf } from "../../api/types";

export function askerOf({ data: { agent } }: ItemOf<"ask">): string {
  if (agent === undefined) return "Claude";
  return agent && agent !== "general-purpose" ? `The ${agent} subagent` : "A subagent";
}
