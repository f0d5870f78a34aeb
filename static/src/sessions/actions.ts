import { api, call, inSession } from "../api/client";
import type { Session } from "../api/types";
import { toastFailure } from "../ui/Toasts";
import { keepSessions, useSessions } from "./store";

/** Shows `change` at once. If the request fails and nothing newer came, it is taken back. */
async function optimistically(
  session: Session,
  change: Partial<Session>,
  request: Promise<unknown>,
) {
  keepSessions([{ ...session, ...change }]);
  try {
    await request;
  } catch (error) {
    if (useSessions.getState().byId.get(session.id)?.rev === session.rev) keepSessions([session]);
    throw error;
  }
}

export function renameSession(session: Session, name: string) {
  const request = call(
    api.PATCH("/sessions/{session}", { ...inSession(session.id), body: { name } }),
  );
  return optimistically(session, { name }, request).catch(toastFailure("Not renamed"));
}

export function stopTurn(session: Session) {
  const request = call(api.POST("/sessions/{session}/interrupt", inSession(session.id)));
  return request.catch(toastFailure("Not stopped"));
}

export function closeSession(session: Session) {
  const request = call(api.POST("/sessions/{session}/close", inSession(session.id)));
  return optimistically(session, { closing: true }, request).catch(toastFailure("Not closed"));
}

export function resumeSession(session: Session) {
  const request = call(api.POST("/sessions/{session}/resume", inSession(session.id)));
  return optimistically(session, { status: "starting" }, request).catch(
    toastFailure("Not resumed"),
  );
}

export function isInTurn({ kind, status, open_asks }: Session): boolean {
  return kind !== "shell" && (status === "working" || Boolean(open_asks));
}
