import { retry } from "../api/retry";
import { newUuid } from "../lib/uuid";
import { onHubMessage, tellHub } from "./link";
import type { ServerEvent } from "./messages";

type Following<Snapshot> = {
  /** Whose items and prompts to follow. With none, the list of sessions. */
  session?: string;
  load: () => Promise<Snapshot>;
  onLoad: (snapshot: Snapshot) => void;
  onEvent: (event: ServerEvent) => void;
  onError: (error: unknown) => void;
  /** The event after which only a new load will do. */
  reloadOn: ServerEvent["name"];
};

/** Loads something, then passes on every later change to it. Returns the way to stop. */
export function follow<Snapshot extends { event_id: number }>(following: Following<Snapshot>) {
  let key = "";
  let loading = new AbortController();

  function stop() {
    loading.abort();
    if (key) tellHub({ type: "drop", key });
  }

  async function start() {
    stop();
    key = newUuid();
    loading = new AbortController();
    const { signal } = loading;
    try {
      const snapshot = await retry(following.load, { signal });
      signal.throwIfAborted();
      following.onLoad(snapshot);
      tellHub({ type: "follow", key, session: following.session, after: snapshot.event_id });
    } catch (error) {
      if (!signal.aborted) following.onError(error);
    }
  }

  const stopListening = onHubMessage((message) => {
    if (message.type === "reset") start();
    if (message.type !== "event" || message.key !== key) return;
    if (message.event.name === following.reloadOn) start();
    else following.onEvent(message.event);
  });

  start();
  return () => {
    stopListening();
    stop();
  };
}
