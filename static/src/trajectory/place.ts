import { sessionPath, useLocation } from "../app/route";

const NAME = "trajectory";

/** `agent` is the tool item whose subagent is shown. `at` is a step, or an item of the chat. */
export type Place = { agent?: string; at?: string };

export function trajectoryPath(session: string, { agent, at }: Place = {}): string {
  const query = new URLSearchParams({ ...(agent && { agent }), ...(at && { at }) }).toString();
  return sessionPath(session, NAME) + (query && `?${query}`);
}

export function useShowsTrajectory(): boolean {
  return useLocation(({ route }) => route.view === "session" && route.panel === NAME);
}

export function usePlace(): Place {
  const query = useLocation((location) => location.query);
  return { agent: query.get("agent") ?? undefined, at: query.get("at") ?? undefined };
}
