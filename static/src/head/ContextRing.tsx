import type { Session } from "../api/types";

const TIGHT_PERCENT = 80;

export function contextIsTight({ stats }: Session): boolean {
  return (stats?.context_percent ?? 0) >= TIGHT_PERCENT;
}

export function ContextRing({ session }: { session: Session }) {
  const percent = session.stats?.context_percent ?? 0;
  return (
    <svg
      className="context-ring"
      viewBox="0 0 16 16"
      data-tight={contextIsTight(session)}
      aria-hidden="true"
    >
      <circle cx="8" cy="8" r="6" />
      <circle cx="8" cy="8" r="6" pathLength={100} strokeDasharray={`${percent} 100`} />
    </svg>
  );
}
