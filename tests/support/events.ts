import { EventEmitter, once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";

const WAIT_MS = Number(process.env.CTERM_TEST_WAIT_MS ?? 30_000);
const RECONNECT_MS = 50;
const SHAPES = {
  "session.added": "Session",
  "session.updated": "Session",
  "session.status": "Session",
  "item.added": "Item",
  "item.updated": "Item",
  "item.appended": "ItemAppended",
  "item.removed": "ItemRemoved",
  "prompt.updated": "Prompt",
  terminal: "TerminalFrame",
};

/** A stream of server-sent events that, like a browser's, resumes by id when it is cut. */
export class Events extends EventEmitter {
  readonly all: { id?: number; type: string; data }[] = [];
  lastId: number | undefined;
  /** The problem that ended it, or true if it ended and was not to reconnect. */
  ended;
  response;
  private taken = new Set();
  private failure;

  private constructor(
    private readonly client,
    private readonly query,
    private readonly reconnects,
  ) {
    super();
    this.setMaxListeners(0);
  }

  static async open(client, query, { lastId = undefined, reconnects = true }) {
    const events = new Events(client, query, reconnects);
    events.lastId = lastId;
    events.connect();
    await events.until(() => events.ended || events.all.length > 0, "the greeting");
    if (events.ended) throw Object.assign(new Error(events.ended.detail), events.ended);
    return events;
  }

  /** Resolves with the first truthy result of `check`, which runs again after each event. */
  async until(check, description = check.toString()) {
    const signal = AbortSignal.timeout(WAIT_MS);
    for (;;) {
      if (this.failure) throw this.failure;
      const result = check();
      if (result) return result;
      await once(this, "change", { signal }).catch(() => {
        const last = this.all.slice(-4).map((event) => JSON.stringify(event).slice(0, 400));
        throw new Error(`Waited in vain for ${description}. The last events:\n${last.join("\n")}`);
      });
    }
  }

  /** The data of the first such event that no earlier call has returned. */
  async next(type, matches = (_data) => true) {
    const fits = (event) => event.type === type && !this.taken.has(event) && matches(event.data);
    const event = await this.until(() => this.all.find(fits), `${type} ${matches}`);
    this.taken.add(event);
    return event.data;
  }

  close(reason = true) {
    this.ended ??= reason;
    this.response?.destroy();
    this.emit("change");
  }

  private connect() {
    if (this.ended) return;
    const resume = this.lastId === undefined ? {} : { "last-event-id": this.lastId };
    const options = { headers: { ...this.client.headers, ...resume }, agent: false };
    get(`${this.client.url}/api/v1/events?${this.query}`, options, (response) => {
      this.read(response);
    }).on("error", () => {
      if (!this.response) this.onCut();
    });
  }

  private async read(response) {
    if (response.statusCode !== 200) {
      const problem = JSON.parse(await text(response));
      return problem.status >= 500 ? this.onCut() : this.close(problem);
    }
    this.response = response;
    if (this.ended) response.destroy();
    let rest = "";
    response.setEncoding("utf8").on("data", (chunk) => {
      const blocks = (rest + chunk).split("\n\n");
      rest = blocks.pop();
      for (const block of blocks) this.take(block);
      this.emit("change");
    });
    response.on("error", () => {}).on("close", () => this.onCut());
  }

  private onCut() {
    this.response = undefined;
    if (this.reconnects) setTimeout(() => this.connect(), RECONNECT_MS);
    else this.close();
  }

  private take(block) {
    const field = (name) => block.match(new RegExp(`^${name}: ([^\\n]*)`, "m"))?.[1];
    if (!field("event")) return;
    const event = { type: field("event"), data: JSON.parse(field("data")) };
    if (field("id")) event.id = this.lastId = Number(field("id"));
    try {
      const shape = SHAPES[event.type];
      if (shape) this.client.contract.checkShape(`/components/schemas/${shape}`, event.data);
      this.all.push(event);
      this.emit("event", event);
    } catch (error) {
      this.failure = error;
    }
  }
}
