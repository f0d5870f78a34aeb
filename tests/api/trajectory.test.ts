import * as fs from "node:fs";
import { join } from "node:path";
import { says } from "../support/claude";
import { RARE_WORD } from "../support/history.mjs";
import { sessionWithHistory, stepOf, stepsOf, transcriptPath } from "../support/trajectory";
import { expect, test } from "../support/world";

/** A request without what the transcript does not record, and with every content as blocks. */
function recorded({ metadata, stream, betas, system, messages, ...rest }) {
  const blocks = (content) =>
    typeof content === "string" ? [{ type: "text", text: content }] : content;
  return {
    ...rest,
    system: system.filter(({ text }) => !text.startsWith("x-anthropic-billing-header")),
    messages: messages.map(
      (message) => message && { ...message, content: blocks(message.content) },
    ),
  };
}

const outline = (steps) =>
  steps
    .filter(({ kind }) => kind !== "context")
    .map(({ turn, kind, label, summary, failed }) =>
      [turn, kind, kind === "system" ? label : summary, failed && "failed"]
        .filter(Boolean)
        .join(" "),
    );

test("the trajectory lists every step, and rebuilds the requests that the model got", async ({
  world,
}) => {
  const [user, member] = await world.users("owner", "member");
  user.write("project/CLAUDE.md", "The password is swordfish.\n");
  user.write("project/odd.txt", "\u001b[1mbold\u001b[0m 日本語 😀 \\u001B\n");
  const read = (id, name) => ({ tool: "Read", id, input: { file_path: join(user.folder, name) } });
  world.model.script(
    {
      when: "Look",
      blocks: [
        { thinking: "Three files." },
        { text: "Reading them." },
        read("call_a", "a.txt"),
        read("call_none", "none.txt"),
        read("call_odd", "odd.txt"),
      ],
    },
    { when: "call_odd", blocks: [read("call_again", "CLAUDE.md")] },
    says("call_again", "All read."),
    { when: "Break", status: 500 },
  );
  const project = await user.post("/projects", { name: "Shop", folder: user.folder });
  await user.put(`/projects/${project.id}/members/${member.id}`);
  const session = await user.start({ project_id: project.id });
  await session.turn("Look");
  await session.turn("Break");
  await session.close();
  await session.status("ended");
  user.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Write"] } }));
  await session.turn("Again");

  await session.close();
  await session.status("ended");

  const steps = await stepsOf(session);
  const step = (summary) => steps.find((entry) => entry.summary === summary);
  // A model that answers at once can get its record in ahead of the request's.
  const isSystem = (line) => line.includes(" system ");
  expect(outline(steps).filter(isSystem)).toEqual([
    "1 system Initial system prompt",
    "3 system Tools updated",
  ]);
  expect(outline(steps).filter((line) => !isSystem(line))).toEqual([
    "1 user Look",
    "1 assistant Reading them.",
    "1 tool a.txt",
    "1 tool none.txt failed",
    "1 tool odd.txt",
    "1 assistant",
    "1 tool CLAUDE.md",
    "1 assistant All read.",
    "2 user Break",
    expect.stringMatching(/^2 assistant API Error: 500 .* failed$/),
    "3 user Again",
    "3 assistant ok",
  ]);
  expect(step("All read.")).toMatchObject({ input_tokens: 12000, output_tokens: 50 });
  expect(step("a.txt").result).toMatch(/one .*two/);

  const responses = steps.filter(({ kind }) => kind === "assistant");
  const rebuilt = await Promise.all(responses.map(({ id }) => user.get(`/steps/${id}/request`)));
  expect(rebuilt.map(({ request }) => recorded(request))).toEqual(
    world.model.requests.map(({ body }) => recorded(body)),
  );
  expect(rebuilt.map(({ missing }) => missing)).toEqual([0, 0, 0, 0, 0]);
  expect(rebuilt[0].response.content).toHaveLength(5);
  expect(rebuilt[3].response.status).toBe(500);

  const system = steps.find(({ kind }) => kind === "system");
  const { prompt } = await user.get(`/steps/${system.id}/records`);
  const [{ body }] = world.model.requests;
  expect(prompt.text).toContain(body.system.at(-1).text);
  expect(prompt.tools.map(({ name }) => name)).toEqual(body.tools.map(({ name }) => name));

  const update = steps.findLast(({ kind }) => kind === "system");
  const updated = await user.get(`/steps/${update.id}/records`);
  expect(updated.previous).toEqual(prompt);
  expect(updated.prompt.tools.map(({ name }) => name)).not.toContain("Write");

  const lines = fs.readFileSync(transcriptPath(user), "utf8").trim().split("\n");
  const { records } = await user.get(`/steps/${step("odd.txt").id}/records`);
  expect(records).toHaveLength(2);
  expect(lines.map((line) => JSON.parse(line))).toEqual(expect.arrayContaining(records));

  const instructions = steps.find(({ label }) => label === "Instructions");
  expect((await user.get(`/steps/${instructions.id}/records`)).text).toContain("swordfish");
  const { data: shared } = await member.get(`${session.path}/steps?limit=200`);
  expect(shared.find(({ id }) => id === instructions.id).summary).toBe("");
  const probe = `${session.path}/steps?q=${encodeURIComponent(instructions.summary.slice(0, 30))}`;
  expect((await user.get(probe)).data).toContainEqual(instructions);
  expect((await member.get(probe)).data).toEqual([]);

  expect(outline(await stepsOf(session, "folded=true"))).toEqual([
    "1 user Look",
    "2 user Break",
    "3 user Again",
  ]);
  expect(await stepsOf(session, "tools=false")).toEqual(
    steps.filter(({ kind }) => kind !== "tool"),
  );
  expect(outline(await stepsOf(session, "q=日本"))).toEqual(["1 tool odd.txt"]);
  const card = await session.item("tool", ({ text }) => text === "Read a.txt");
  expect(step("a.txt").item_id).toBe(card.id);
  const located = await user.get(`${session.path}/steps?around=${card.id}`);
  expect(located.around_id).toBe(step("a.txt").id);
});

test("find reads all of a long conversation, takes text as text, and shows a link only words", async ({
  world,
}) => {
  const user = await world.user();
  const { session } = await sessionWithHistory(user, 120);
  const find = (q, rest = "", client = user) =>
    client.get(`${session.path}/matches?q=${encodeURIComponent(q)}${rest}`);

  const rare = await find(RARE_WORD.toUpperCase());
  expect(rare).toMatchObject({ total: 1, data: [{ first: 1, count: 1 }] });
  const page = await user.get(`${session.path}/items?around=${rare.data[0].item_id}&limit=3`);
  expect(page).toMatchObject({ has_newer: true, path: [rare.data[0].item_id] });
  expect(page.data[1].text).toContain(RARE_WORD);

  const common = await find("e");
  const start = await find("e", "&around=1");
  expect(common.data.at(-1).first + common.data.at(-1).count - 1).toBe(common.total);
  expect([start.data[0].first, start.data.length]).toEqual([1, 201]);

  const live = await user.follow(session.id);
  world.model.script(says("Über", "100% of a_b, ÜBER über; 数据库 ΟΔΟΣ \\d"));
  await live.turn("Über");
  const totals = { über: 3, "%": 1, "0%": 1, a_b: 1, _b: 1, "o_ a": 0, 据库: 1, οδος: 1, "\\d": 1 };
  for (const [q, total] of Object.entries(totals)) expect((await find(q)).total, q).toBe(total);

  const guest = world.client((await user.post(`${session.path}/links`, { access: "watch" })).token);
  expect((await find("npm test --")).total).toBeGreaterThan(20);
  expect(await find("npm test --", "", guest)).toEqual({ total: 0, data: [] });
  expect(await find(RARE_WORD, "", guest)).toEqual(rare);
});

test("a request is found when its record comes late, and what the transcript lacks is counted", async ({
  world,
}) => {
  const user = await world.user();
  const { session } = await sessionWithHistory(user, 1);
  const timestamp = new Date().toISOString();
  const system = (text) => [{ type: "text", text }];
  const shape = (shapeHash) => ({
    type: "api-request-shape",
    shapeHash,
    shape: { system: system(shapeHash) },
  });
  const request = (id, shapeHash, rest) => ({
    type: "api-request",
    id,
    timestamp,
    shapeHash,
    ...rest,
  });
  const message = { id: "msg_late", role: "assistant", content: system("Late") };
  const records = [
    { type: "assistant", uuid: "late", timestamp, requestRef: "second", message },
    shape("A"),
    { type: "api-request-blob", hash: "known", message: { role: "user", content: "Hi" } },
    request("first", "A", { params: { model: "m" }, keep: 0, tail: ["known", "dropped"] }),
    shape("B"),
    request("second", "B", { base: "first", keep: 1, tail: ["unknown"] }),
  ];
  fs.appendFileSync(
    transcriptPath(user),
    records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  );

  await stepOf(session, ({ label }) => label === "System prompt updated");
  const late = await stepOf(session, ({ summary }) => summary === "Late");
  expect(await user.get(`/steps/${late.id}/request`)).toEqual({
    request: { model: "m", system: system("B"), messages: [{ role: "user", content: "Hi" }, null] },
    response: message,
    missing: 1,
  });
  const invented = await stepOf(session, ({ turn, kind }) => turn === 2 && kind === "assistant");
  expect((await user.get(`/steps/${invented.id}/request`)).request).toBeNull();
});
