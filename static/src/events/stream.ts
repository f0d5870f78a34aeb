import { backoffMs } from "../lib/time";
import { BearerSource } from "./bearerSource";

/** The server pings every 15 s. */
const STALL_MS = 35_000;
const PING_OVERDUE_MS = 17_000;
const HELLO_WAIT_MS = 10_000;

type StreamOptions = {
  names: string[];
  /** A share link's. Without it, the cookie says who listens. */
  token?: string;
  /** Asked for again at each attempt. */
  url: () => string;
  onEvent: (name: string, data: unknown, id: number) => void;
  onLost: () => void;
};

/** An event stream that notices when it breaks or stalls, and opens again. */
export class Stream {
  private source?: EventSource | BearerSource;
  private timer?: number;
  private failures = 0;
  private heardAt = 0;

  constructor(private readonly options: StreamOptions) {}

  open() {
    this.close();
    const { url, token } = this.options;
    this.source = token ? new BearerSource(url(), token) : new EventSource(url());
    this.source.addEventListener("error", () => this.lose());
    for (const name of ["hello", "ping", ...this.options.names]) {
      this.source.addEventListener(name, (event) => this.hear(name, event as MessageEvent));
    }
    this.after(HELLO_WAIT_MS, () => this.lose());
  }

  close() {
    clearTimeout(this.timer);
    this.source?.close();
    this.source = undefined;
  }

  /** Timers stand still while a device sleeps, so the clock decides. */
  wake() {
    if (!this.source || Date.now() - this.heardAt > PING_OVERDUE_MS) this.open();
  }

  private hear(name: string, event: MessageEvent<string>) {
    this.failures = 0;
    this.heardAt = Date.now();
    this.after(STALL_MS, () => this.lose());
    this.options.onEvent(name, JSON.parse(event.data), Number(event.lastEventId));
  }

  private lose() {
    this.close();
    this.after(backoffMs(this.failures++), () => this.open());
    this.options.onLost();
  }

  private after(ms: number, run: () => void) {
    clearTimeout(this.timer);
    this.timer = setTimeout(run, ms);
  }
}
