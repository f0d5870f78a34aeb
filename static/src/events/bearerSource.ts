/** As much of EventSource as a stream needs, with a bearer token, which EventSource cannot send. */
export class BearerSource extends EventTarget {
  private readonly closed = new AbortController();
  private event = { name: "message", data: [] as string[] };
  private lastEventId = "";

  constructor(url: string, token: string) {
    super();
    const lose = () => !this.closed.signal.aborted && this.dispatchEvent(new Event("error"));
    this.read(url, token).then(lose, lose);
  }

  close() {
    this.closed.abort();
  }

  private async read(url: string, token: string) {
    const headers = { Authorization: `Bearer ${token}` };
    const reply = await fetch(url, { headers, signal: this.closed.signal });
    if (!reply.ok || !reply.body) return;
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    let partial = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      for (const line of lines) if (!this.closed.signal.aborted) this.takeLine(line);
    }
  }

  private takeLine(line: string) {
    const [, field, value = ""] = /^(\w+): ?(.*)$/s.exec(line) ?? [];
    if (field === "event") this.event.name = value;
    if (field === "data") this.event.data.push(value);
    if (field === "id") this.lastEventId = value;
    if (line !== "") return;

    const { name, data } = this.event;
    this.event = { name: "message", data: [] };
    if (data.length === 0) return;
    const init = { data: data.join("\n"), lastEventId: this.lastEventId };
    this.dispatchEvent(new MessageEvent(name, init));
  }
}
