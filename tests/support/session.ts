import { expect } from "@playwright/test";

/** A session as a live viewer has it: loaded once, then kept up by events alone. */
export class LiveSession {
  readonly id: string;
  readonly path: string;
  readonly prompts = new Map();
  events;
  private readonly known = new Map();

  private constructor(
    readonly client,
    public row,
  ) {
    this.id = row.id;
    this.path = `/sessions/${row.id}`;
  }

  static async open(client, id) {
    const session = new LiveSession(client, { id });
    const page = await client.get(`${session.path}/items?limit=200`);
    for (const item of page.data) session.known.set(item.id, item);
    session.row = await client.get(session.path);
    session.events = await client.events(`session_id=${id}`, { lastId: page.event_id });
    for (const event of session.events.all) session.apply(event);
    session.events.on("event", (event) => session.apply(event));
    return session;
  }

  /** The main conversation's items, in order. */
  get items() {
    const items = [...this.known.values()].filter((item) => !item.parent_id);
    return items.sort((left, right) => left.position - right.position);
  }

  /** Each item as "kind: text", or a turn's end as its outcome. */
  get outline() {
    return this.items.map(
      ({ kind, text, data }) => `${kind}: ${data.outcome?.decision ?? data.outcome ?? text}`,
    );
  }

  until(check) {
    return this.events.until(check);
  }

  status(status) {
    return this.events.until(() => this.row.status === status && this.row, `the status ${status}`);
  }

  item(kind, matches = (_item) => true) {
    const find = () => [...this.known.values()].find((item) => item.kind === kind && matches(item));
    return this.events.until(find, `a ${kind} item ${matches}`);
  }

  openAsk(matches = (_item) => true) {
    return this.item("ask", (item) => !item.data.outcome && matches(item));
  }

  answer(ask, decision, rest = {}) {
    return this.client.post(`/asks/${ask.id}/answer`, { decision, ...rest });
  }

  send(text, rest = {}) {
    return this.client.post(`${this.path}/prompts`, { text, ...rest });
  }

  promptState(prompt, state) {
    const reached = () => this.prompts.get(prompt.id)?.state === state;
    return this.events.until(() => reached() && this.prompts.get(prompt.id), `a ${state} prompt`);
  }

  /** Waits for the end of the turn that a sent prompt became, and returns its line. */
  async turnOf(prompt) {
    const { item_id } = await this.promptState(prompt, "delivered");
    return this.item("turn_end", (end) => end.position > this.known.get(item_id).position);
  }

  async turn(text) {
    return this.turnOf(await this.send(text));
  }

  type(text) {
    return this.client.post(`${this.path}/input`, { text });
  }

  async screen() {
    return (await this.client.get(`${this.path}/screen`)).lines.join("\n").trimEnd();
  }

  /** Output is no event of the log, so the screen is polled. */
  async screenShows(expected: string | RegExp) {
    await expect.poll(() => this.screen(), { intervals: [30, 60, 120] }).toMatch(expected);
    return this.screen();
  }

  close() {
    return this.client.post(`${this.path}/close`);
  }

  /** What the viewer has must be what a fresh load gives. */
  async expectFresh() {
    if (this.wasReset || this.events.ended) return;
    await expect(async () => {
      const page = await this.client.get(`${this.path}/items?limit=200`);
      expect(this.items.slice(-200)).toEqual(page.data);
    }).toPass({ timeout: 5000 });
  }

  private apply({ type, data }) {
    if (type === "session.updated" && data.id === this.id && data.rev > this.row.rev) {
      this.row = data;
    } else if (type === "item.added" || type === "item.updated") {
      this.known.set(data.id, data);
    } else if (type === "item.appended") {
      const item = this.known.get(data.id);
      if (!this.wasReset) expect(data.rev).toBe(item.rev + 1);
      if (item) this.known.set(data.id, { ...item, rev: data.rev, text: item.text + data.text });
    } else if (type === "item.removed") {
      this.known.delete(data.id);
    } else if (type === "items.reset") {
      this.wasReset = true;
    } else if (type === "prompt.updated") {
      this.prompts.set(data.id, data);
    }
  }
}
