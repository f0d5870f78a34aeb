import { api, call } from "../api/client";
import { everyPage } from "../api/pages";
import { retry } from "../api/retry";
import { useLoaded } from "../lib/useLoaded";
import { canDrive, keepSessions, useSessions } from "../sessions/store";
import { Boundary } from "../ui/Boundary";
import { lazy } from "../ui/lazy";

const ResumeOffer = lazy(() => import("./ResumeOffer"), null);

async function loadLost() {
  const load = (cursor?: string) =>
    call(api.GET("/lost-sessions", { params: { query: { cursor, limit: 200 } } }));
  keepSessions(await retry(() => everyPage(load)));
}

/** Offers the user's sessions that ended with their host. */
export function ResumeBanner() {
  const { byId, loads } = useSessions();
  // They may be older than the list's first page. Events keep them up from then on.
  useLoaded(loads > 0 ? String(loads) : undefined, loadLost);
  const lost = [...byId.values()].filter(
    (session) => session.status === "ended" && session.resume_offer && canDrive(session),
  );
  return (
    lost.length > 0 && (
      <Boundary>
        <ResumeOffer sessions={lost} />
      </Boundary>
    )
  );
}
