import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { processesOf } from "../../support/claude";
import { expect, interleave, measure, row, times } from "../bench";
import { words } from "../output";
import { curl } from "../peers";

const HOOKS = 30;
const ASKS = 10;

/** What the CLI's process would hand a hook: its account, its environment and its hook command. */
function callerOf(session) {
  const [pid] = processesOf(session, "claude");
  const read = (name) => fs.readFileSync(`/proc/${pid}/${name}`, "utf8");
  const variables = read("environ").split("\0").filter(Boolean);
  const { uid, gid } = fs.statSync(`/proc/${pid}`);
  const env = Object.fromEntries(variables.map((entry) => entry.split(/=(.*)/s, 2)));
  return { hook: read("cmdline").match(/\/[^"]*cterm-hook/)[0], as: { uid, gid, env, cwd: "/" } };
}

async function startSink() {
  const server = createServer((request, response) =>
    request.resume().on("end", () => response.end()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

row("a hook's round trip", async ({ user, kit, report }) => {
  const session = await user.start();
  await session.status("idle");
  const { hook, as } = callerOf(session);
  const prompt_id = randomUUID();
  const spawnEach = (payloads, command) => {
    const lines = payloads.map((payload) => JSON.stringify({ prompt_id, ...payload }));
    fs.writeFileSync(join(kit, "payloads"), lines.join("\n"));
    return measure(join(kit, "bench-spawns"), [join(kit, "payloads"), ...command], as);
  };
  const pieces = (round) =>
    times(HOOKS, (index) => ({
      hook_event_name: "MessageDisplay",
      message_id: `message-${round}`,
      index,
      delta: `${round}.${index} ${words(index, 14)}\n`,
    }));

  const sink = await startSink();
  const post = [curl.path, "-sf", "--data-binary", "@-", `http://127.0.0.1:${sink.address().port}`];
  const ms = await interleave({
    cterm: async (round) => {
      const figures = await spawnEach(pieces(round), [hook, "event"]);
      const sent = pieces(round).map(({ delta }) => delta);
      await session.item("answer", ({ text }) => text === sent.join(""));
      return figures;
    },
    curl: curl.path && ((round) => spawnEach(pieces(round), post)),
  });
  sink.close();
  await report({
    work: "Hook, spawn to exit",
    value: ms.cterm,
    unit: "ms",
    peer: { ...curl, value: ms.curl },
    target: { ratioMax: 0.1 },
  });

  const answers = [];
  session.events.on("event", ({ type, data }) => {
    if (type === "item.added" && data.kind === "ask") answers.push(session.answer(data, "allow"));
  });
  const asks = (round) =>
    times(ASKS, (index) => ({
      hook_event_name: "PermissionRequest",
      tool_name: "Bash",
      tool_input: { command: `touch ${round}-${index}` },
    }));
  const { ask } = await interleave({ ask: (round) => spawnEach(asks(round), [hook, "ask"]) }, 3);
  expect(await Promise.all(answers)).toHaveLength(3 * ASKS);
  await report({ work: "Permission hook, answered at once by API", value: ask, unit: "ms" });
});
