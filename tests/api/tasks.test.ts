import * as fs from "node:fs";
import { calls, PIXEL, processesOf, runs, says } from "../support/claude";
import { expect, gate, test } from "../support/world";

const BYPASS = { permission_mode: "bypassPermissions" };
const untilFile = (name) => `until [ -e ${name} ]; do sleep 0.1; done`;
const toolWith = (session, matches) => session.item("tool", (item) => matches(item.data));

test("a command's output shows while it runs, in front and in the background", async ({
  world,
}) => {
  const [user, member, stranger] = await world.users("ada", "member", "stranger");
  const project = await user.post("/projects", { name: "Shop", folder: user.folder });
  await user.put(`/projects/${project.id}/members/${member.id}`);
  world.model.script(
    runs("behind", `seq 5000; ${untilFile("second")}; echo last; exit 2`, {
      run_in_background: true,
    }),
    runs(
      "call_behind",
      `printf '1%%\\r\\033[1m99%%\\033[m\\n' | cat; ${untilFile("first")}; echo end`,
    ),
  );
  const session = await user.start({ ...BYPASS, project_id: project.id, prompt: "behind" });

  const front = await toolWith(session, (data) => data.output === "99%\n");
  const behind = await toolWith(session, (data) => data.output?.endsWith("4999\n5000\n"));
  expect([front.data.status, behind.data.status]).toEqual(["running", "running"]);
  user.write("project/first", "");
  await session.status("idle");
  expect(await user.get(`/items/${front.id}`)).toMatchObject({
    data: { status: "done", output: "99%\nend" },
  });
  expect(session.row.stats.shells_running).toBe(1);

  user.write("project/second", "");
  const ended = await toolWith(
    session,
    (data) => data.exit_code === 2 && data.output.includes("last"),
  );
  expect(ended).toMatchObject({ id: behind.id, data: { status: "failed", background: true } });
  await session.until(() => session.row.stats.shells_running === 0);
  const log = `/items/${behind.id}/log`;
  expect((await member.get(log)).text).toMatch(/^1\n2\n[\s\S]*\nlast\n/);
  await expect(stranger.get(log)).rejects.toMatchObject({ status: 404 });

  fs.rmSync(ended.data.log);
  fs.symlinkSync(`${user.home}/.profile`, ended.data.log);
  await expect(member.get(log)).rejects.toMatchObject({ status: 422 });
});

test("a task that Claude stops, and one that the session's end stops, say so", async ({
  world,
}) => {
  const user = await world.user();
  const stop = ({ body }) => {
    const [, task_id] = JSON.stringify(body).match(/with ID: (\w+)/);
    return calls("stop", "TaskStop", { task_id }).blocks;
  };
  world.model.script(
    runs("start", "sleep 600", { run_in_background: true }),
    calls("call_start", "ToolSearch", { query: "select:TaskStop,Monitor" }),
    { when: "call_call_start", blocks: stop },
    calls("call_stop", "Monitor", {
      command: "echo seen; sleep 600",
      description: "Watch",
      timeout_ms: 600_000,
      persistent: false,
    }),
  );
  const session = await user.start({ ...BYPASS, prompt: "start" });

  await toolWith(
    session,
    (data) => data.tool === "Bash" && data.status === "stopped" && !data.with_session,
  );
  await toolWith(session, (data) => data.tool === "Monitor" && data.output === "seen");
  await session.item("notice", ({ data }) => data.topic === "task" && data.detail === "seen");
  expect(processesOf(session, "sleep")).toHaveLength(1);
  await session.close();
  expect(processesOf(session, "")).toEqual([]);

  await toolWith(session, (data) => data.tool === "Monitor" && data.with_session);
  expect((await session.status("ended")).stats.shells_running).toBe(0);

  await user.post(`${session.path}/resume`);
  await session.item("notice", ({ text }) => text.includes("previous session"));
  await session.turn("again");
  expect(session.outline).not.toContain("turn_end: interrupted");
});

test("a subagent has its own transcript, and a second run keeps the first report", async ({
  world,
}) => {
  const user = await world.user();
  const [firstRun, secondRun] = [gate(), gate()];
  world.model.script(
    calls("delegate", "Agent", {
      description: "Look",
      prompt: "look around",
      subagent_type: "general-purpose",
    }),
    runs("look around", "ls"),
    says("call_look_around", firstRun, "One </result> file."),
    says("look closer", secondRun, "Still one."),
  );
  const session = await user.start({ ...BYPASS, prompt: "delegate" });

  const listing = await toolWith(session, (data) => data.output === "a.txt");
  const card = await toolWith(session, (data) => data.agent_id);
  expect(listing.parent_id).toBe(card.id);
  await session.item("turn_end");
  expect(session.row.stats).toMatchObject({ agents_running: 1, agents_total: 1 });
  firstRun.open();
  await toolWith(session, (data) => data.agent_id && data.status === "done");

  world.model.script(
    calls("once more", "ToolSearch", { query: "select:SendMessage" }),
    calls("call_once_more", "SendMessage", {
      to: card.data.agent_id,
      message: "look closer",
      summary: "Closer",
    }),
  );
  await session.turn("once more");
  await toolWith(session, (data) => data.agent_id && data.status === "running");
  secondRun.open();

  const done = await toolWith(session, (data) => data.reports?.length === 2);
  expect(done.data.reports).toEqual(["One </result> file.", "Still one."]);
  await session.item("answer", (item) => item.parent_id && item.text === "Still one.");
  const { data } = await user.get(`${session.path}/items?parent_id=${card.id}`);
  expect(data.map((item) => item.kind)).toEqual(["prompt", "tool", "answer", "prompt", "answer"]);
  expect(session.row.stats).toMatchObject({ agents_running: 0, agents_total: 1 });
});

test("images that were attached or read are kept, and load on demand", async ({ world }) => {
  const [user, stranger] = await world.users("ada", "stranger");
  user.write("project/dot.png", PIXEL);
  world.model.script(calls("look at", "Read", { file_path: `${user.folder}/dot.png` }));
  const session = await user.start({ prompt: "look at @dot.png" });
  await session.item("turn_end");

  const [prompt, read] = session.items;
  for (const item of [prompt, read]) {
    expect(item.data.images).toBe(1);
    expect(JSON.stringify(item)).not.toContain(PIXEL.toString("base64"));
    const reply = await user.fetch("GET", `/items/${item.id}/image?index=0`);
    expect(reply.headers.get("content-type")).toBe("image/png");
    expect(Buffer.from(await reply.arrayBuffer())).toEqual(PIXEL);
    expect((await stranger.fetch("GET", `/items/${item.id}/image`)).status).toBe(404);
  }
});
