import { api, call, inSession } from "../api/client";
import type { paths } from "../api/schema";
import type { Session } from "../api/types";
import { keepSessions } from "../sessions/store";
import { MODELS } from "../start/choices";
import { toastFailure } from "../ui/Toasts";

type Patch = NonNullable<paths["/sessions/{session}"]["patch"]["requestBody"]>;
export type Change = Patch["content"]["application/json"];

export function changeChoices(session: Session, body: Change) {
  const request = call(api.PATCH("/sessions/{session}", { ...inSession(session.id), body }));
  return request.then((changed) => keepSessions([changed]), toastFailure("Not changed"));
}

/** What the session runs with, as a request would name it. */
export function runningChoices(session: Pick<Session, "model" | "effort" | "permission_mode">) {
  return {
    model: session.model ?? "default",
    effort: (session.effort ?? "default") as NonNullable<Change["effort"]>,
    permission_mode: session.permission_mode ?? "default",
  };
}

/** What it will run with once nothing is pending. */
export function wantedChoices(session: Session) {
  return runningChoices({ ...session, ...session.pending });
}

export function modelIsPending({ pending }: Session): boolean {
  return pending?.model !== undefined || pending?.effort !== undefined;
}

/** The agent's own names where it has given them, since they spell out what a default is. */
export function modelLabel(session: Session): string {
  const { pending, stats } = session;
  const { model, effort } = wantedChoices(session);
  const asked = MODELS.find(({ value }) => value === model)?.label ?? model;
  const name = (pending?.model === undefined && stats?.model_name) || asked;
  const level = (!modelIsPending(session) && stats?.effort) || effort;
  const shown = name === "Default" ? "Default model" : name;
  return level === "default" ? shown : `${shown} · ${level}`;
}

export function backgroundCount({ stats }: Session): number {
  return (stats?.agents_running ?? 0) + (stats?.shells_running ?? 0);
}
