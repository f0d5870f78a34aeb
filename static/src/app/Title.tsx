import { useEffect } from "react";
import { useNeedsYouCount, useSession } from "../sessions/store";
import { useOpenSessionId } from "./route";

/** Names the browser's tab, and counts in it the sessions that wait. */
export function Title() {
  const name = useSession(useOpenSessionId())?.name;
  const waiting = useNeedsYouCount();

  useEffect(() => {
    const title = name ? `${name} · cterm` : "cterm";
    document.title = waiting > 0 ? `(${waiting}) ${title}` : title;
  }, [name, waiting]);
  return null;
}
