// One viewer of a live terminal, as "Live terminals" in docs/api.md describes it.
import { api, call, hasStatus, inSession, isTransient, messageOf } from "../api/client";
import type { Schemas } from "../api/types";
import { onHubMessage, tellHub, useLink } from "../events/link";
import type { HubMessage } from "../events/messages";
import { backoffMs } from "../lib/time";
import { newUuid } from "../lib/uuid";
import { KeyQueue } from "./keyQueue";

const RENEW_MS = 10_000;
const ACK_EVERY_MS = 200;
const ACK_EVERY_CHARS = 32_768;

type Frame = Schemas["TerminalFrame"];

export type ViewerState = { live: boolean; canType: boolean; error?: string };

type ViewerOptions = {
  session: string;
  /** Calls `drawn` once the frame is on the screen. */
  draw: (frame: Frame, drawn: () => void) => void;
  onChange: (change: Partial<ViewerState>) => void;
};

export class Viewer {
  private readonly closed = new AbortController();
  readonly keys = new KeyQueue(this.closed.signal, (error) => this.fail(error));
  private readonly stopListening = onHubMessage((message) => this.onMessage(message));
  private id = "";
  private ticket?: string;
  /** Undefined while only a snapshot will do. */
  private lastFrame?: number;
  private failures = 0;
  private attachTimer?: number;
  private unacknowledged = { frame: 0, chars: 0 };
  private ackTimer?: number;

  constructor(private readonly options: ViewerOptions) {
    this.startOver();
    this.attach();
  }

  close() {
    this.closed.abort();
    this.stopListening();
    this.leave();
  }

  private leave() {
    clearTimeout(this.attachTimer);
    clearTimeout(this.ackTimer);
    this.ackTimer = undefined;
    if (this.id) tellHub({ type: "drop", key: this.id });
    // If this fails, the lease runs out by itself.
    if (this.ticket)
      api.POST("/terminal/detach", { body: { ticket: this.ticket } }).catch(() => {});
    this.id = "";
    this.ticket = undefined;
  }

  private startOver() {
    this.ticket = undefined;
    this.leave();
    this.id = newUuid();
    this.lastFrame = undefined;
    this.keys.setTicket(undefined);
  }

  private resync() {
    this.lastFrame = undefined;
    this.attach();
  }

  private attachAfter(ms: number) {
    clearTimeout(this.attachTimer);
    this.attachTimer = setTimeout(() => this.attach(), ms);
  }

  /** Starts or renews the lease. */
  private async attach() {
    const { id } = this;
    const { stream } = useLink.getState();
    if (!id || !stream) return;
    this.attachAfter(RENEW_MS);
    tellHub({ type: "view", key: id });

    const body = { stream, viewer: id, fresh: this.lastFrame === undefined };
    try {
      const options = { ...inSession(this.options.session), body };
      const lease = await call(api.POST("/sessions/{session}/terminal", options));
      if (id !== this.id) return;
      this.ticket = lease.ticket;
      this.keys.setTicket(lease.ticket);
      this.options.onChange({ canType: lease.can_type, error: undefined });
    } catch (error) {
      if (id === this.id) this.fail(error);
    }
  }

  private fail(error: unknown) {
    if (!this.id) return;
    // A session that is starting has no terminal yet.
    const passing = isTransient(error) || hasStatus(error, 404, 409);
    this.options.onChange({ live: false, error: passing ? undefined : messageOf(error) });
    if (isTransient(error)) this.lastFrame = undefined;
    else this.startOver();
    if (passing) this.attachAfter(backoffMs(this.failures++));
  }

  private onMessage(message: HubMessage) {
    if (message.type === "frame" && message.frame.viewer === this.id) this.onFrame(message.frame);
    if (message.type === "link" && !message.stream) this.options.onChange({ live: false });
    if (message.type === "link" || message.type === "resync") this.resync();
  }

  private onFrame(frame: Frame) {
    if (frame.type === "closed") return this.onClosed(frame.reason);
    if (frame.type === "snapshot") {
      this.failures = 0;
      this.options.onChange({ live: true });
    } else if (this.lastFrame === undefined) {
      return;
    } else if (frame.frame !== this.lastFrame + 1) {
      return this.resync();
    }
    this.lastFrame = frame.frame;
    this.options.draw(frame, () => this.onDrawn(frame));
  }

  private onClosed(reason?: string) {
    this.options.onChange({ live: false });
    this.startOver();
    if (reason !== "ended") this.attach();
  }

  /** Acknowledgements are gathered, so that an echo does not cost a second request. */
  private onDrawn({ viewer, frame, data = "" }: Frame) {
    if (viewer !== this.id) return;
    this.unacknowledged = { frame, chars: this.unacknowledged.chars + data.length };
    if (this.unacknowledged.chars >= ACK_EVERY_CHARS) this.acknowledge();
    else this.ackTimer ??= setTimeout(() => this.acknowledge(), ACK_EVERY_MS);
  }

  private acknowledge() {
    const { ticket, id } = this;
    clearTimeout(this.ackTimer);
    // A snapshot can come before the reply that holds the ticket.
    this.ackTimer = ticket ? undefined : setTimeout(() => this.acknowledge(), ACK_EVERY_MS);
    if (!ticket) return;

    this.unacknowledged.chars = 0;
    const body = { ticket, frame: this.unacknowledged.frame };
    call(api.POST("/terminal/acks", { body })).catch((error) => id === this.id && this.fail(error));
  }
}
