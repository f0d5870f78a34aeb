// The list's order depends on starts and ends, never on activity, so it holds still.
import type { Session } from "../api/types";
import { navigate, sessionPath, useLocation } from "../app/route";
import { useSessions } from "./store";

export type Groups = {
  needsYou: Session[];
  /** The folder with the newest start comes first. */
  folders: [folder: string, sessions: Session[]][];
  ended: Session[];
};

function newestFirst(time: (session: Session) => string | null | undefined) {
  const ms = (session: Session) => Date.parse(time(session) ?? "");
  return (a: Session, b: Session) => ms(b) - ms(a) || a.id.localeCompare(b.id);
}

export function groupSessions(sessions: Iterable<Session>): Groups {
  const needsYou: Session[] = [];
  const ended: Session[] = [];
  const folders = new Map<string, Session[]>();

  for (const session of [...sessions].sort(newestFirst((one) => one.started_at))) {
    // Every session holds its folder's place, wherever it is listed itself.
    const inFolder = folders.get(session.folder ?? "") ?? [];
    folders.set(session.folder ?? "", inFolder);
    if (session.status === "ended") ended.push(session);
    else if (session.status === "needs_you") needsYou.push(session);
    else inFolder.push(session);
  }
  return {
    needsYou,
    folders: [...folders].filter(([, live]) => live.length > 0),
    ended: ended.sort(newestFirst((one) => one.ended_at ?? one.active_at)),
  };
}

export function stepThroughList(step: 1 | -1) {
  const { needsYou, folders, ended } = groupSessions(useSessions.getState().byId.values());
  const listed = [...needsYou, ...folders.flatMap(([, live]) => live), ...ended];
  const { route } = useLocation.getState();
  const index = listed.findIndex(({ id }) => route.view === "session" && id === route.session);
  const next = listed[index + step];
  if (next) navigate(sessionPath(next.id), { keepFocus: true });
}
