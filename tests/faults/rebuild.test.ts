import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { calls, PIXEL, plans, QUESTIONS, runs, says } from "../support/claude";
import { Random } from "../support/random";
import { expect, gate, test } from "../support/world";

const LONG_ANSWER = Array.from({ length: 12 }, (_, line) => `- point ${line}\n`).join("");

async function answerNext(session, decision, rest = {}) {
  const ask = await session.openAsk();
  await session.answer(ask, decision, rest);
  await session.item("ask", (item) => item.id === ask.id && item.data.outcome);
}

/** Each plays a conversation whose order does not depend on timing. */
const SCENARIOS = {
  async "files, commands and permissions"(model, user) {
    const file_path = join(user.folder, "a.txt");
    user.write("project/dot.png", PIXEL);
    const reads = [calls("a", "Read", { file_path }), calls("b", "Read", { file_path: "missing" })];
    model.script(
      {
        when: "work",
        delay: 30,
        blocks: [{ thinking: "Hm." }, { text: LONG_ANSWER }, reads[0].blocks[0]],
      },
      calls("call_a", "Edit", { file_path, old_string: "two", new_string: "2" }),
      runs("call_call_a", "touch x; echo out; exit 3"),
      runs("call_call_call_a", "touch y"),
      { when: "not that", delay: 30, blocks: [{ text: LONG_ANSWER }] },
    );
    const session = await user.start({ prompt: "work on @dot.png" });
    await answerNext(session, "allow");
    await answerNext(session, "allow");
    await answerNext(session, "deny", { message: "not that" });
    await session.turn("thanks");
    return session;
  },

  async "a question and a plan"(model, user) {
    model.script(
      calls("decide", "AskUserQuestion", { questions: QUESTIONS }),
      ...plans("call_decide", "# One"),
      ...plans("shorter", "# Two"),
    );
    const session = await user.start({ prompt: "decide", permission_mode: "plan" });
    await answerNext(session, "allow", {
      answers: { "Which colour?": "Red", "Which sizes?": "S, M" },
    });
    await answerNext(session, "deny", { message: "shorter" });
    await answerNext(session, "allow");
    await session.item("turn_end");
    return session;
  },

  async "a subagent and a background command"(model, user) {
    const reported = gate();
    model.script(
      calls("split", "Agent", {
        description: "Look",
        prompt: "look around",
        subagent_type: "general-purpose",
      }),
      runs("call_split", "until [ -e go ]; do sleep 0.1; done; echo over", {
        run_in_background: true,
      }),
      runs("look around", "ls"),
      says("call_look_around", reported, "One file."),
    );
    const session = await user.start({ prompt: "split", permission_mode: "bypassPermissions" });
    await session.item("turn_end");
    await session.item("tool", (item) => item.parent_id && item.data.status === "done");
    reported.open();
    await session.item("turn_end", (end) => end.turn === 2);
    user.write("project/go", "");
    await session.item("turn_end", (end) => end.turn === 3);
    await session.item("tool", (item) => item.data.output?.includes("exited with code 0"));
    return session;
  },

  async "an error, a stop, a compaction and a clear"(model, user) {
    model.script({ when: "fail", status: 500 }, says("ramble", "So far\n", gate()));
    const session = await user.start({ prompt: "fail" });
    await session.send("ramble");
    await session.screenShows("So far");
    await session.type("\u001b");
    for (const text of ["/compact", "/clear", "!echo hello"]) await session.send(text);
    await session.turn("afresh");
    return session;
  },
};

/** Everything but ids, times, names, and the figures that only a running conductor can hear. */
function essenceOf(items) {
  const varying =
    /^(id|session_id|rev|at|position|prompt_id|author|by|agent_id|log|planFilePath|duration_ms|cost_usd|context_percent)$/;
  const place = (id) => items.findIndex((item) => item.id === id);
  const text = JSON.stringify(items, (key, value) => {
    if (varying.test(key)) return undefined;
    return /^(parent_id|tool_item_id)$/.test(key) ? place(value) : value;
  });
  return JSON.parse(
    text
      .replace(/\/home\/[\w-]+/g, "~")
      .replace(/[\w/-]+\.jsonl/g, "")
      .replace(/[\w-]+\.md/g, "plan.md")
      .replace(/127\.0\.0\.1:\d+/g, ""),
  );
}

async function load(user, session, query = "") {
  const { data } = await user.get(`${session.path}/items?limit=200&${query}`);
  const agents = data.filter((item) => item.data.agent_id);
  const below = await Promise.all(agents.map(({ id }) => load(user, session, `parent_id=${id}`)));
  return [...data, ...below.flat()];
}

/** The trajectory's steps, the Index's files and the History's conversations, in outline. */
async function listsOf(user, session) {
  const list = async (path) => (await user.get(`${session.path}/${path}?limit=200`)).data;
  // What the CLI injects as context, and when it records a system prompt, depend on its timing.
  const all = await list("steps");
  const steps = all.filter(({ kind }) => kind !== "context" && kind !== "system");
  return {
    systemPrompts: all.filter(({ kind }) => kind === "system").length,
    steps: steps.map(({ kind, turn, failed }) => [kind, turn, failed]),
    files: (await list("index/files")).length,
    conversations: (await list("history/conversations")).length,
  };
}

/** Kills the conductor again and again, at seeded moments, until `work` is done. */
async function underFire(instance, seed, work) {
  const random = new Random(seed);
  let isDone = false;
  let kills = 0;
  const firing = (async () => {
    while (!isDone) {
      // Now and then it lives long enough to look before it types again.
      await sleep(kills % 4 === 3 ? 5000 : random.int(100, 400));
      if (isDone) break;
      kills++;
      await instance.kill("conductor");
    }
  })();
  try {
    return await work();
  } finally {
    isDone = true;
    await firing;
    expect(kills).toBeGreaterThan(0);
  }
}

for (const [name, play] of Object.entries(SCENARIOS)) {
  test(`${name} end the same when the conductor is killed at random`, async ({ world }) => {
    test.setTimeout(240_000);
    const [calm, shaken] = await world.users("calm", "shaken");
    const reference = await play(world.model, calm);
    const expected = essenceOf(await load(calm, reference));
    expect(expected.length).toBeGreaterThan(8);

    const seed = process.env.CTERM_TEST_SEED ?? name;
    const session = await underFire(world.instance, seed, () => play(world.model, shaken));

    await expect.poll(async () => essenceOf(await load(shaken, session))).toEqual(expected);
    expect(await listsOf(shaken, session)).toEqual(await listsOf(calm, reference));
  });
}

test("odd, broken, half-written and huge records never stop the chat", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.turn("before");
  const [path] = (
    await world.instance.sql(`SELECT path FROM conversations WHERE session_id = '${session.id}'`)
  ).split("\n");
  const record = (uuid, content) =>
    JSON.stringify({ type: "user", uuid, promptId: uuid, message: { content } });
  const half = record("half", "in two writes");

  fs.appendFileSync(
    path,
    Buffer.concat([
      Buffer.from(
        '{"type":"from-the-future","uuid":"a"}\nnot json\n[1]\n\n{"type":"assistant","uuid":"b","message":7}\n',
      ),
      Buffer.from([0xff, 0, 0xfe, 10]),
      Buffer.from(`${record("odd", "nul\u0000 and \ud800 alone")}\r\n`),
      Buffer.from(`${record("wide", Array(2e6).fill(0))}\n${"[".repeat(1e5)}\n`),
      Buffer.from(`${record("huge", "x".repeat(40e6))}\n${record("big", "y".repeat(3e6))}\n`),
      Buffer.from(half.slice(0, 40)),
    ]),
  );
  const big = await session.item("prompt", (item) => item.text.startsWith("yyy"));
  fs.appendFileSync(path, `${half.slice(40)}\n`);
  await session.item("prompt", (item) => item.text === "in two writes");
  await session.turn("after");

  expect(big.text.length).toBeLessThan(1.1e6);
  const prompts = session.items
    .filter((item) => item.kind === "prompt")
    .map((item) => item.text.slice(0, 20));
  expect(prompts).toEqual([
    "before",
    "nul\ufffd and \ufffd alone",
    "y".repeat(20),
    "in two writes",
    "after",
  ]);
});

test("when the CLI takes back the end of its transcript, reading goes on", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.turn("before");
  const path = await world.instance.sql(
    `SELECT path FROM conversations WHERE session_id = '${session.id}'`,
  );
  const line = (type, uuid, text) =>
    `${JSON.stringify({ type, uuid, promptId: "p", message: { content: [{ type: "text", text }] } })}\n`;
  fs.appendFileSync(path, line("user", "u", "asked") + line("assistant", "a", "first part"));
  await session.item("answer", (item) => item.text === "first part");
  const length = fs.statSync(path).size;
  fs.appendFileSync(path, line("assistant", "b", "a false start that is long"));
  await session.item("answer", (item) => item.text.startsWith("a false start"));

  fs.truncateSync(path, length);
  fs.appendFileSync(path, line("assistant", "c", "again"));

  await session.item("answer", (item) => item.text === "again");
  expect(session.outline.filter((entry) => entry === "answer: first part")).toHaveLength(1);
  await session.close();
  const kept = await world.instance.sql(`SELECT sum(length(bytes)) FROM transcript_chunks
    JOIN conversations c ON c.id = conversation_id WHERE session_id = '${session.id}'`);
  expect(Number(kept)).toBe(fs.statSync(path).size);
});
