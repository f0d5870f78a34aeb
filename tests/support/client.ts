import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { Events } from "./events";

export class ApiError extends Error {
  constructor(call, problem) {
    super(`${call}: ${problem.status} ${problem.detail}`);
    Object.assign(this, problem);
  }
}

/** Checks replies against the OpenAPI document that the instance serves. */
export class Contract {
  private readonly ajv = new Ajv({ strict: false, allErrors: true });

  constructor(readonly document) {
    addFormats(this.ajv);
    this.ajv.addSchema(document, "api");
  }

  static async load(url) {
    return new Contract(await (await fetch(`${url}/api/v1/openapi.json`)).json());
  }

  checkShape(pointer, value) {
    const validate = this.ajv.getSchema(`api#${pointer}`);
    if (!validate) throw new Error(`The OpenAPI document has no ${pointer}`);
    if (validate(value)) return;
    const shown = JSON.stringify(value).slice(0, 2000);
    throw new Error(`${shown} breaks ${pointer}: ${this.ajv.errorsText(validate.errors)}`);
  }

  checkReply(method, path, status, body) {
    if (status >= 400) return this.checkShape("/components/schemas/Problem", body);
    const shape = path.split("?")[0].replace(/[0-9a-f-]{36}/gi, "{}");
    const template = Object.keys(this.document.paths).find(
      (candidate) => candidate.replace(/{\w+}/g, "{}") === shape,
    );
    const verb = method.toLowerCase();
    const response = this.document.paths[template]?.[verb]?.responses[status];
    if (!response) throw new Error(`The OpenAPI document has no ${status} for ${method} ${path}`);
    if (!response.content) return;
    const operation = `/paths/${encodeURIComponent(template.replaceAll("/", "~1"))}/${verb}`;
    this.checkShape(`${operation}/responses/${status}/content/application~1json/schema`, body);
  }
}

/** Calls the API through nginx. A failure throws an ApiError with the problem's fields. */
export class Client {
  private readonly streams: Events[] = [];

  constructor(
    readonly url: string,
    readonly contract: Contract,
    readonly headers: Record<string, string> = {},
  ) {}

  /** A string or a buffer is sent as it is. */
  fetch(method, path, body = undefined, headers = {}) {
    const isRaw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    return fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { "content-type": "application/json", ...this.headers, ...headers },
      body: isRaw ? body : JSON.stringify(body),
    });
  }

  async call(method, path, body = undefined, headers = {}) {
    const response = await this.fetch(method, path, body, headers);
    const reply = response.status === 204 ? undefined : await response.json();
    this.contract.checkReply(method, path, response.status, reply);
    if (!response.ok) throw new ApiError(`${method} ${path}`, reply);
    return reply;
  }

  get = (path, headers = {}) => this.call("GET", path, undefined, headers);
  post = (path, body = undefined, headers = {}) => this.call("POST", path, body, headers);
  put = (path, body = undefined) => this.call("PUT", path, body);
  patch = (path, body) => this.call("PATCH", path, body);
  delete = (path) => this.call("DELETE", path);

  /** Opens `/events` with this query, and waits for its greeting. */
  async events(query = "", options = {}) {
    const events = await Events.open(this, query, options);
    this.streams.push(events);
    return events;
  }

  closeStreams() {
    for (const events of this.streams.splice(0)) events.close();
  }
}
