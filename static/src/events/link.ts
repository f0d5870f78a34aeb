// This tab's link to the hub.
import { create } from "zustand";
import { API_URL } from "../api/client";
import { Hub } from "./hub";
import type { HubMessage, TabMessage } from "./messages";

const ALIVE_EVERY_MS = 20_000;
const HUB_REPLY_WAIT_MS = 5000;

/** `stream` is the open stream's id, and `lost` says that the last attempt to have one failed. */
export const useLink = create<{ stream?: string; lost: boolean }>(() => ({ lost: false }));

const listeners = new Set<(message: HubMessage) => void>();
let port: MessagePort | undefined;
let replyTimer: number | undefined;

export function tellHub(message: TabMessage) {
  port?.postMessage(message);
}

export function onHubMessage(listener: (message: HubMessage) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function announce(message: HubMessage) {
  for (const listener of listeners) listener(message);
}

/** A user's tabs share one hub. A share link's tab has its own. */
type Caller = { userId?: string; token?: string };

function openPort({ userId, token }: Caller): MessagePort {
  if (userId && "SharedWorker" in window) {
    return new SharedWorker(new URL(EVENTS_WORKER_PATH, document.baseURI), userId).port;
  }
  const channel = new MessageChannel();
  new Hub(token).accept(channel.port1);
  return channel.port2;
}

export function connect(caller: Caller) {
  function join() {
    tellHub({ type: "leave" });
    port?.close();
    port = openPort(caller);
    port.onmessage = ({ data }: MessageEvent<HubMessage>) => receive(data);
    tellHub({ type: "join", apiUrl: API_URL });
  }

  function rejoin() {
    join();
    announce({ type: "reset" });
  }

  function receive(message: HubMessage) {
    clearTimeout(replyTimer);
    if (message.type === "forgotten") return rejoin();
    if (message.type === "link") {
      useLink.setState({ stream: message.stream, lost: !message.stream });
    }
    announce(message);
  }

  // A phone may have frozen the stream, or ended the worker, while the tab was away.
  function wake() {
    if (document.hidden) return;
    clearTimeout(replyTimer);
    replyTimer = setTimeout(rejoin, HUB_REPLY_WAIT_MS);
    tellHub({ type: "wake" });
  }

  join();
  setInterval(() => tellHub({ type: "alive" }), ALIVE_EVERY_MS);
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  window.addEventListener("pageshow", (event) => event.persisted && wake());
  window.addEventListener("pagehide", () => tellHub({ type: "leave" }));
}
