/*
 * One event stream for every tab, since a browser allows six connections to a host.
 *
 * A tab loads something, then follows it from the event id in that reply. Each follower has its
 * own place in the log. The stream opens at the earliest place, and a follower is only given what
 * lies after its own, so it misses nothing and sees nothing twice.
 */
import type { Schemas } from "../api/types";
import { newUuid } from "../lib/uuid";
import { EVENT_SCOPES, type HubMessage, type ServerEvent, type TabMessage } from "./messages";
import { Stream } from "./stream";

/** A tab that crashed says nothing. One in the background still speaks once a minute. */
const TAB_SILENCE_MAX_MS = 5 * 60_000;
const PROBE_WAIT_MS = 5000;

type Follower = { session?: string; after: number };
type Tab = { followers: Map<string, Follower>; viewers: Set<string>; heardAt: number };

export class Hub {
  private readonly id = newUuid();
  private readonly tabs = new Map<MessagePort, Tab>();
  private readonly stream: Stream;
  private apiUrl = "";
  private connected = false;
  /** The sessions that the stream names, and how far it has come. */
  private carried = new Set<string>();
  private position = Number.POSITIVE_INFINITY;

  /** `token` is a share link's. */
  constructor(private readonly token?: string) {
    this.stream = new Stream({
      names: [...Object.keys(EVENT_SCOPES), "reset", "terminal", "terminal.resync"],
      token,
      url: () => this.nextUrl(),
      onEvent: (name, data, id) => this.onEvent(name, data, id),
      onLost: () => this.onLost(),
    });
  }

  accept(port: MessagePort) {
    port.onmessage = ({ data }: MessageEvent<TabMessage>) => this.onMessage(port, data);
  }

  private onMessage(port: MessagePort, message: TabMessage) {
    if (message.type === "join") return this.join(port, message.apiUrl);
    const tab = this.tabs.get(port);
    if (!tab) return send(port, { type: "forgotten" });
    tab.heardAt = Date.now();

    switch (message.type) {
      case "follow":
        return this.follow(tab, message.key, { session: message.session, after: message.after });
      case "view":
        return void tab.viewers.add(message.key);
      case "drop":
        tab.followers.delete(message.key);
        return void tab.viewers.delete(message.key);
      case "wake":
        send(port, { type: "alive" });
        return this.stream.wake();
      case "leave":
        return this.forget(port);
      case "signed-out":
        return this.broadcast({ type: "signed-out" });
    }
  }

  private join(port: MessagePort, apiUrl: string) {
    this.apiUrl = apiUrl;
    this.tabs.set(port, { followers: new Map(), viewers: new Set(), heardAt: Date.now() });
    if (this.connected) send(port, { type: "link", stream: this.id });
  }

  private forget(port: MessagePort) {
    this.tabs.delete(port);
    if (this.tabs.size > 0) return;
    this.stream.close();
    this.connected = false;
    this.position = Number.POSITIVE_INFINITY;
  }

  private follow(tab: Tab, key: string, follower: Follower) {
    tab.followers.set(key, follower);
    const carried = follower.session === undefined || this.carried.has(follower.session);
    if (!carried || follower.after < this.position) this.stream.open();
  }

  private nextUrl(): string {
    const followers = [...this.tabs.values()].flatMap((tab) => [...tab.followers.values()]);
    this.carried = new Set(followers.flatMap((follower) => follower.session ?? []));
    this.position = Math.min(...followers.map((follower) => follower.after));

    const query = new URLSearchParams({ stream: this.id });
    if (followers.length > 0) query.set("last_event_id", String(this.position));
    for (const session of this.carried) query.append("session_id", session);
    return `${this.apiUrl}/events?${query}`;
  }

  private onEvent(name: string, data: unknown, id: number) {
    switch (name) {
      case "hello":
        this.connected = true;
        return this.broadcast({ type: "link", stream: this.id });
      case "ping":
        return this.forgetSilentTabs();
      case "terminal":
        return this.deliverFrame(data as Schemas["TerminalFrame"]);
      case "terminal.resync":
        return this.broadcast({ type: "resync" });
      case "reset":
        return this.reset();
      default:
        return this.deliver({ name, data } as ServerEvent, id);
    }
  }

  private deliver(event: ServerEvent, id: number) {
    const inSession = EVENT_SCOPES[event.name] === "session" && "session_id" in event.data;
    const session = inSession ? (event.data as { session_id: string }).session_id : undefined;
    this.position = id;
    for (const [port, tab] of this.tabs) {
      for (const [key, follower] of tab.followers) {
        if (id <= follower.after) continue;
        follower.after = id;
        if (follower.session === session) send(port, { type: "event", key, event });
      }
    }
  }

  private deliverFrame(frame: Schemas["TerminalFrame"]) {
    for (const [port, tab] of this.tabs) {
      if (tab.viewers.has(frame.viewer)) send(port, { type: "frame", frame });
    }
  }

  private forgetSilentTabs() {
    for (const [port, tab] of this.tabs) {
      if (Date.now() - tab.heardAt > TAB_SILENCE_MAX_MS) this.forget(port);
    }
  }

  /** EventSource does not say why it failed, so each lasting cause is asked for apart. */
  private async onLost() {
    const wasRefused = !this.connected;
    this.connected = false;
    this.broadcast({ type: "link" });
    const status = await this.statusOf("me");
    if (status === 401) this.broadcast({ type: "signed-out" });
    if (status !== 200 || !wasRefused) return;

    // One session that may no longer be seen would keep the stream shut for every tab.
    for (const session of this.carried) {
      if ((await this.statusOf(`sessions/${session}`)) === 404) return this.reset();
    }
  }

  private async statusOf(path: string): Promise<number | undefined> {
    const signal = AbortSignal.timeout(PROBE_WAIT_MS);
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : undefined;
    const reply = await fetch(`${this.apiUrl}/${path}`, { headers, signal }).catch(() => undefined);
    return reply?.status;
  }

  /** Has every tab load again, and follow from there. */
  private reset() {
    for (const tab of this.tabs.values()) tab.followers.clear();
    this.position = Number.POSITIVE_INFINITY;
    this.broadcast({ type: "reset" });
  }

  private broadcast(message: HubMessage) {
    for (const port of this.tabs.keys()) send(port, message);
  }
}

function send(port: MessagePort, message: HubMessage) {
  port.postMessage(message);
}
