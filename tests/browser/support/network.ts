import { once } from "node:events";
import { createServer, request, type ServerResponse } from "node:http";
import { freePort } from "../../support/instance";

/** Stands between the browser and cterm, as a network that a test can break. */
export class Network {
  /** The path and query of every request. */
  readonly requests: string[] = [];
  readonly streams = new Set<ServerResponse>();
  target = "";
  private down = false;
  private dropping?: RegExp;
  private readonly stalled = new WeakSet<ServerResponse>();
  private readonly server = createServer((incoming, reply) => this.pass(incoming, reply));

  private constructor(readonly url: string) {}

  static async start() {
    const port = await freePort();
    const network = new Network(`http://127.0.0.1:${port}`);
    await once(network.server.listen(port, "127.0.0.1"), "listening");
    return network;
  }

  cut() {
    this.down = true;
    this.server.closeAllConnections();
  }

  heal() {
    this.down = false;
  }

  /** The next matching change takes effect, and the link drops before its reply. */
  cutBeforeReply(path: RegExp) {
    this.dropping = path;
  }

  /** The open event streams stay open and carry nothing more. */
  stall() {
    for (const stream of this.streams) this.stalled.add(stream);
  }

  close() {
    this.cut();
    this.server.close();
  }

  private pass(incoming, reply) {
    if (this.down) return incoming.destroy();
    const { url, method, headers } = incoming;
    this.requests.push(url);
    if (url.includes("/api/v1/events")) this.streams.add(reply);

    const outgoing = request(this.target + url, { method, headers, agent: false }, (answer) => {
      if (method !== "GET" && this.dropping?.test(url)) {
        this.dropping = undefined;
        return this.cut();
      }
      reply.writeHead(answer.statusCode ?? 502, answer.headers);
      answer.on("data", (chunk) => this.stalled.has(reply) || reply.write(chunk));
      answer.on("end", () => reply.end()).on("error", () => reply.destroy());
    });
    incoming.pipe(outgoing).on("error", () => reply.destroy());
    reply.on("close", () => {
      this.streams.delete(reply);
      outgoing.destroy();
    });
  }
}
