// A scripted stand-in for Anthropic's Messages API. It is the only mock in the tests.
//
// A rule is { when, blocks, status, delay, keep }. A request takes the first rule whose `when`
// occurs after the conversation's last answer (in a prompt, or as the id of a tool call that has
// just run), or for which `when(request)` is true. Without a rule the answer is "ok".
//   blocks  { text }, { thinking } or { tool, id, input }. A text may be a list of strings and
//           promises: the stream waits at each promise. `blocks` may be a function of the request.
//   status  an HTTP error instead of an answer
//   delay   milliseconds between pieces
//   keep    use the rule again
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const DUMMY_KEY = "sk-ant-dummy-00000000000000000000";

/** What lets Claude Code start without a dialog, as the content of `~/.claude.json`. */
export function claudeConfig(trustedFolders) {
  const projects = trustedFolders.map((folder) => [folder, { hasTrustDialogAccepted: true }]);
  return {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
    projects: Object.fromEntries(projects),
  };
}

/** A promise for a rule's text to wait at, which `open()` resolves. */
export function gate() {
  let open;
  const promise = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(promise, { open });
}

function describe(body) {
  const messages = body.messages ?? [];
  const lastAnswer = messages.findLastIndex((message) => message.role === "assistant");
  const tail = messages.slice(lastAnswer + 1);
  const texts = tail
    .filter((message) => message.role === "user")
    .flatMap(({ content }) => (typeof content === "string" ? [{ text: content }] : content))
    .map((block) => block.text)
    .filter((text) => text !== undefined && !text.startsWith("<system-reminder>"));
  return { body, texts, tail: JSON.stringify(tail) };
}

/** Requests without tools are the CLI's own, such as the one for a title. */
function sideRule(body, title) {
  const keys = Object.keys(body.output_config?.format?.schema?.properties ?? {});
  const filled = Object.fromEntries(keys.map((key) => [key, title]));
  return { blocks: [{ text: keys.length > 0 ? JSON.stringify(filled) : "ok" }] };
}

function blockParts(block) {
  if (block.tool) {
    return {
      start: { type: "tool_use", id: block.id, name: block.tool, input: {} },
      pieces: [JSON.stringify(block.input)],
      delta: (piece) => ({ type: "input_json_delta", partial_json: piece }),
    };
  }
  if (block.thinking) {
    return {
      start: { type: "thinking", thinking: "", signature: "" },
      pieces: [block.thinking],
      delta: (piece) => ({ type: "thinking_delta", thinking: piece }),
    };
  }
  return {
    start: { type: "text", text: "" },
    pieces: [block.text].flat(),
    delta: (piece) => ({ type: "text_delta", text: piece }),
  };
}

async function streamBlock(send, block, delay) {
  const { start, pieces, delta } = blockParts(block);
  send("content_block_start", { content_block: start });
  for (const piece of pieces) {
    if (typeof piece !== "string") {
      await piece;
      continue;
    }
    for (const part of delay ? piece.match(/.{1,12}/gsu) : [piece]) {
      send("content_block_delta", { delta: delta(part) });
      if (delay) await sleep(delay);
    }
  }
  if (block.thinking) {
    send("content_block_delta", { delta: { type: "signature_delta", signature: "c2ln" } });
  }
  send("content_block_stop", {});
}

function sendJson(response, status, body) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(body));
}

export class Model {
  /** Every request of a conversation: `body`, and `texts`, the prompts that it adds. */
  requests = [];
  title = "Mock title";
  #rules = [];
  #events = new EventEmitter();
  #server = createServer((request, response) => this.#serve(request, response));

  static async start() {
    const model = new Model();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  /** What points Claude Code at this model. */
  get env() {
    return {
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${this.#server.address().port}`,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
    };
  }

  script(...rules) {
    this.#rules.push(...rules);
  }

  /** The first request, past or future, that holds this text after its last answer. */
  async request(text) {
    for (;;) {
      const found = this.requests.find((request) => matches(text, request));
      if (found) return found;
      await once(this.#events, "request");
    }
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #choose(request) {
    const index = this.#rules.findIndex((rule) => matches(rule.when, request));
    if (index < 0) return { blocks: [{ text: "ok" }] };
    return this.#rules[index].keep ? this.#rules[index] : this.#rules.splice(index, 1)[0];
  }

  async #serve(incoming, response) {
    const path = incoming.url.split("?")[0];
    const raw = await readText(incoming).catch(() => "");
    if (path === "/v1/messages/count_tokens") return sendJson(response, 200, { input_tokens: 900 });
    if (path !== "/v1/messages" || !raw) return sendJson(response, 404, {});

    const request = describe(JSON.parse(raw));
    const isSide = !request.body.tools?.length;
    const rule = isSide ? sideRule(request.body, this.title) : this.#choose(request);
    if (!isSide) {
      this.requests.push(request);
      this.#events.emit("request");
    }
    if (!rule.status) return this.#stream(request, rule, response);
    const error = { type: "api_error", message: "scripted failure" };
    return sendJson(response, rule.status, { type: "error", error });
  }

  async #stream(request, rule, response) {
    const blocks = typeof rule.blocks === "function" ? await rule.blocks(request) : rule.blocks;
    const send = (type, rest) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);

    response.writeHead(200, { "content-type": "text/event-stream" });
    const message = {
      id: `msg_${process.hrtime.bigint()}`,
      type: "message",
      role: "assistant",
      model: request.body.model,
      content: [],
      stop_reason: null,
      usage: { input_tokens: 12000, output_tokens: 1 },
    };
    send("message_start", { message });
    for (const [index, block] of blocks.entries()) {
      await streamBlock((type, rest) => send(type, { index, ...rest }), block, rule.delay);
    }
    const stop_reason = blocks.some((block) => block.tool) ? "tool_use" : "end_turn";
    send("message_delta", { delta: { stop_reason }, usage: { output_tokens: 50 } });
    send("message_stop", {});
    response.end();
  }
}

function matches(when, request) {
  if (typeof when === "function") return when(request);
  return request.tail.includes(JSON.stringify(when).slice(1, -1));
}
