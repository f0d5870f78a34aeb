import { api, call } from "../api/client";
import type { ItemOf } from "../api/types";
import { useLiveList } from "./useLiveList";

export type Call = ItemOf<"tool">;
export type CallFilter = { only?: "agents" | "background"; running?: boolean };

export const isAgent = ({ data }: Call) => data.agent_id !== undefined;
export const isWatch = ({ data }: Call) => data.tool === "Monitor";

/** Newest first. The filter must not change. */
export function useCalls(session: string | undefined, filter: CallFilter) {
  const { only, running } = filter;
  return useLiveList(session, {
    load(cursor) {
      const query = { ...filter, cursor, limit: running ? 200 : undefined };
      const params = { path: { session: session ?? "" }, query };
      return call(api.GET("/sessions/{session}/index/calls", { params }));
    },
    keyOf: (row: Call) => row.id,
    dependsOn: (item) =>
      item.kind === "tool" &&
      (!(only || running) || isAgent(item) || item.data.background === true),
    change: (rows, item) => rows.map((row) => (row.id === item.id ? (item as Call) : row)),
  });
}
