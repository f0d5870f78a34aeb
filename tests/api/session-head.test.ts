import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { calls, processesOf, promptsSent, runs, says } from "../support/claude";
import { claudeConfig } from "../support/model.mjs";
import { expect, gate, test } from "../support/world";

const restarted = (session, starts) =>
  session.until(() => session.row.starts === starts && session.row.status === "idle");

test("a new model, effort or mode restarts the agent between turns, with nothing lost", async ({
  world,
}) => {
  const user = await world.user();
  const { model } = world;
  const defaults = JSON.stringify({ model: "sonnet" });
  user.write(".claude/settings.json", defaults);
  const finish = gate();
  model.script(says("first", "Thinking\n", finish));
  const session = await user.start({ model: "haiku", prompt: "first" });
  await session.item("answer");
  const { started_at } = session.row;

  await expect(user.patch(session.path, { permission_mode: "plan" })).rejects.toMatchObject({
    status: 409,
  });
  const second = await session.send("second");
  expect(await user.patch(session.path, { model: "opus", effort: "low" })).toMatchObject({
    model: "haiku",
    pending: { model: "opus", effort: "low" },
  });
  await session.until(() => session.row.stats.switch_hold === "turn");
  finish.open();
  await session.turnOf(second);
  const { body } = await model.request("second");
  expect(body).toMatchObject({ output_config: { effort: "low" } });
  expect(body.model).toMatch(/opus/);
  expect(JSON.stringify(body.messages)).toContain("Thinking");
  expect(session.row).toMatchObject({ model: "opus", effort: "low", pending: null, starts: 2 });

  await session.type("half a line");
  await session.screenShows("half a line");
  await session.status("idle");
  await user.patch(session.path, { model: "default", effort: "default", permission_mode: "plan" });
  await session.until(() => session.row.stats.switch_hold === "terminal");
  await user.patch(session.path, { force: true });
  await restarted(session, 3);
  await session.turn("third");
  expect((await model.request("third")).body.model).toMatch(/sonnet/);
  expect(session.row).toMatchObject({ model: null, effort: null, permission_mode: "plan" });

  expect(promptsSent(model)).toEqual(["first", "second", "third"]);
  expect(fs.readFileSync(join(user.home, ".claude/settings.json"), "utf8")).toBe(defaults);
  const rows = session.events.all.filter(({ type }) => type === "session.updated");
  for (const { data } of rows) {
    expect(data).toMatchObject({ started_at, ended_at: null, closing: false });
  }
  await session.close();
  expect(await user.patch(session.path, { permission_mode: "auto" })).toMatchObject({
    status: "ended",
    permission_mode: "auto",
    pending: null,
  });
});

test("a mode chosen in the idle terminal shows, and holds over a switch and a resume", async ({
  world,
}) => {
  const user = await world.user();
  const lookalike = "⏵⏵ bypass permissions on";
  world.model.script(says("hello", `Quoted:\n\n${lookalike}`));
  const session = await user.start({ permission_mode: "bypassPermissions" });
  await session.turn("hello");
  async function cycleThrough(...modes) {
    for (const mode of modes) {
      await session.type("\u001b[Z");
      await session.until(() => session.row.permission_mode === mode);
    }
  }

  await cycleThrough("auto", "default", "acceptEdits", "plan", "bypassPermissions");
  await user.put(`${session.path}/size`, { cols: 20, rows: 30 });
  await cycleThrough("auto", "default", "acceptEdits", "plan", "bypassPermissions");
  await cycleThrough("auto", "default", "acceptEdits", "plan");
  await user.patch(session.path, { model: "haiku" });
  await restarted(session, 2);
  expect(await session.screenShows("plan mode on")).toContain(lookalike);

  await cycleThrough("auto", "default", "acceptEdits");
  await session.close();
  await session.turn("resumed");
  await session.screenShows("accept edits on");
  await session.status("idle");
  await user.patch(session.path, { permission_mode: "dontAsk" });
  await restarted(session, 4);
  await session.screenShows("don't ask on");
  await cycleThrough("default", "acceptEdits");
  await user.patch(session.path, { permission_mode: "default" });
  await restarted(session, 5);
  await session.screenShows("manual mode on");
});

test("what is allowed for the session holds over switches, and ends with a close", async ({
  world,
}) => {
  const user = await world.user();
  user.write("notes/a.txt", "Notes");
  user.write("out/keep", "");
  const uses = {
    prefix: (when) => runs(when, "python3 -V"),
    exact: (when) => runs(when, String.raw`perl -e 'print("a\\b)\n")'`),
    read: (when) => calls(when, "Read", { file_path: join(user.home, "notes/a.txt") }),
    folder: (when) =>
      calls(when, "Write", { file_path: join(user.home, "out", when), content: "" }),
  };
  const session = await user.start({ permission_mode: "acceptEdits" });
  async function use(name, round, decision = undefined) {
    world.model.script(uses[name](`${name}-${round}`));
    const prompt = await session.send(`${name}-${round}`);
    if (decision) {
      const ask = await session.openAsk();
      await session.answer(ask, decision);
    }
    await session.turnOf(prompt);
    const call = session.items.findLast(({ kind }) => kind === "tool");
    expect(call.data.status).toBe("done");
  }

  for (const name of Object.keys(uses)) await use(name, 1, "allow_session");
  world.model.script(runs("detach", "nohup sleep 600 >/dev/null 2>&1 &"));
  const detach = await session.send("detach");
  await session.answer(await session.openAsk(), "allow");
  await session.turnOf(detach);
  expect(processesOf(session, "sleep")).toHaveLength(1);

  await user.patch(session.path, { effort: "low" });
  await restarted(session, 2);
  await expect.poll(() => processesOf(session, "sleep")).toEqual([]);
  await user.patch(session.path, { model: "sonnet" });
  await restarted(session, 3);
  for (const name of Object.keys(uses)) await use(name, 2);
  expect(session.items.filter(({ kind }) => kind === "tool")).toHaveLength(9);
  expect(fs.existsSync(join(user.folder, ".claude/settings.local.json"))).toBe(false);

  await session.close();
  for (const name of Object.keys(uses)) await use(name, 3, "allow");
});

test("a choice waits for background work, and outlasts the conductor", async ({ world }) => {
  const user = await world.user();
  const command = "until test -e over; do sleep 0.1; done";
  world.model.script(runs("serve", command, { run_in_background: true }));
  const session = await user.start({ permission_mode: "bypassPermissions" });
  await session.turn("serve");
  await session.status("idle");

  await expect(user.patch(session.path, { permission_mode: "plan" })).rejects.toThrow(/force/);
  await user.patch(session.path, { model: "haiku", effort: "max" });
  expect((await user.patch(session.path, { effort: "default" })).pending).toEqual({
    model: "haiku",
  });
  await session.turn("meanwhile");
  await session.until(() => session.row.stats.switch_hold === "background");
  await world.instance.kill("conductor");
  user.write("project/over", "");

  await restarted(session, 2);
  expect(session.row).toMatchObject({ model: "haiku", pending: null });
  const { data } = await user.get(`${session.path}/index/calls?only=background`);
  expect(data).toMatchObject([{ data: { status: "done" } }]);
  expect(session.outline.slice(-2)).toEqual(["answer: ok", "turn_end: done"]);
  expect(world.model.requests.at(-1).tail).toContain("<task-notification>");
});

test("the Index and History list calls, files, tasks and conversations", async ({ world }) => {
  const user = await world.user();
  const inFolder = (name) => join(user.folder, name);
  const steps = [
    ["Read", { file_path: inFolder("a.txt") }],
    ["Edit", { file_path: inFolder("a.txt"), old_string: "one", new_string: "1" }],
    ["Read", { file_path: inFolder("missing.txt") }],
    [
      "Bash",
      { command: "cat >./b.txt <<EOF\n1 > no\nEOF\necho 'a > no' \\> no 2>&1 | tee -a 'c d'" },
    ],
    ["Bash", { command: "echo > failed.txt; false" }],
    ["ToolSearch", { query: "select:TaskCreate,TaskUpdate" }],
    ...["Plan", "Build", "Drop"].map((subject) => ["TaskCreate", { subject, description: "…" }]),
    ["TaskUpdate", { taskId: "1", status: "completed" }],
    ["TaskUpdate", { taskId: "3", status: "deleted" }],
  ];
  world.model.script(
    ...steps.map(([tool, input], index) => ({
      when: index === 0 ? "work" : `step_${index - 1}_`,
      blocks: [{ tool, id: `step_${index}_`, input }],
    })),
  );
  user.write("project/notes.md", "Notes");
  user.write(".claude/settings.json", '{"env": {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}}');
  const session = await user.start({ permission_mode: "bypassPermissions" });
  const list = (name) => user.get(`${session.path}/${name}`);
  await session.turn("work on @notes.md, says @marta.");

  const first = await list("index/calls?limit=6");
  const rest = await list(`index/calls?cursor=${first.next_cursor}`);
  expect([...first.data, ...rest.data].reverse()).toEqual(
    session.items.filter(({ kind }) => kind === "tool"),
  );
  const files = await list("index/files?limit=3");
  const moreFiles = await list(`index/files?cursor=${files.next_cursor}`);
  expect([...files.data, ...moreFiles.data]).toMatchObject([
    { path: inFolder("notes.md"), actions: ["shared"] },
    { path: inFolder("c d"), actions: ["written"] },
    { path: inFolder("b.txt"), actions: ["written"] },
    { path: inFolder("a.txt"), actions: ["edited", "read"], item_id: rest.data.at(-2).id },
  ]);
  expect(await list("index/tasks")).toMatchObject({
    completed: 1,
    total: 2,
    data: [
      { subject: "Build", status: "pending" },
      { subject: "Plan", status: "completed" },
    ],
  });
  await expect(list("index/files?cursor=x")).rejects.toMatchObject({ status: 422 });

  await session.send("/clear");
  await session.turn("afresh");
  await session.close();
  await session.turn("resumed");
  expect((await list("index/tasks")).total).toBe(0);
  expect((await list("history/prompts?limit=2")).data.map(({ text }) => text)).toEqual([
    "resumed",
    "afresh",
  ]);
  expect((await list("history/conversations")).data).toMatchObject([
    { began: "resume", title: "resumed", prompts: 1 },
    { began: "clear", title: "afresh", prompts: 1 },
    { began: "start", item_id: session.items[0].id },
  ]);
});

test("a file that a command names is in the Index while it is on disk", async ({ world }) => {
  const user = await world.user();
  for (const name of ["Makefile", "wc", "failed.txt", "unnamed.txt", "sub/a.txt"]) {
    user.write(`project/${name}`, "Text");
  }
  world.model.script(
    runs(
      "copy",
      "cp Makefile ~/'my copy'; wc sub/a.txt >n.txt; cat n.txt; echo --out=later.csv sub",
    ),
    runs("fail", "cat failed.txt; false"),
    runs("elsewhere", "cd sub && cat a.txt"),
  );
  const session = await user.start({ permission_mode: "bypassPermissions" });
  for (const prompt of ["copy", "fail", "elsewhere"]) await session.turn(prompt);
  const url = `${session.path}/index/files`;
  const listed = async () =>
    (await user.get(url)).data
      .map(({ path, actions }) => `${path.replace(user.home, "~")}: ${actions}`)
      .sort();
  const [copy, makefile, written, inSub] = [
    "~/my copy: named",
    "~/project/Makefile: named",
    "~/project/n.txt: written",
    "~/project/sub/a.txt: named",
  ];

  expect(await listed()).toEqual([copy, makefile, written, inSub]);
  const { id } = await session.item("tool");
  expect((await user.get(`${url}?limit=3`)).data).toMatchObject(Array(3).fill({ item_id: id }));
  user.write("project/later.csv", "");
  fs.rmSync(join(user.folder, "Makefile"));
  expect(await listed()).toEqual([copy, "~/project/later.csv: named", written, inSub]);
  for (const field of ["on_disk", "paths"]) {
    const asked = user.get(`${url}?${field}=${user.folder}/unnamed.txt`);
    await expect(asked).rejects.toMatchObject({ status: 422 });
  }

  const { pid } = (await world.instance.parts()).find(({ name }) => name === "conductor");
  process.kill(pid, "SIGSTOP");
  try {
    expect(await listed()).toEqual([written]);
  } finally {
    process.kill(pid, "SIGCONT");
  }
});

test("Memory edits what was loaded without overwriting, and Setup shows no secret", async ({
  world,
}) => {
  const user = await world.user();
  const notes = `.claude/projects/${user.folder.replace(/\W|_/g, "-")}/memory/MEMORY.md`;
  const [link, real] = ["CLAUDE.md", "AGENTS.txt"].map((name) => join(user.folder, name));
  user.write("project/AGENTS.txt", "Be brief\n");
  fs.chmodSync(real, 0o664);
  fs.symlinkSync("AGENTS.txt", link);
  user.write(".claude/CLAUDE.md", "Be kind\n");
  user.write(notes, "The cart is slow\n");
  const { host } = new URL(world.model.env.ANTHROPIC_BASE_URL);
  const mcpServers = {
    local: {
      command: "/bin/false",
      args: ["-y", "@acme/server", "--key", "mcp-hush", "--token=hush", "-phush", "hush"],
      env: { KEY: "hush" },
    },
    remote: { type: "http", url: `http://me:hush@${host}/hush?k=hush`, headers: { K: "hush" } },
  };
  user.write(".claude.json", JSON.stringify({ ...claudeConfig([user.folder]), mcpServers }));
  const profile = await user.post("/profiles", { name: "Work", env: { TOKEN: "hush" } });
  const session = await user.start({ profile_id: profile.id, effort: "high" });
  await session.turn("hello");

  expect(JSON.stringify(world.model.requests[0].body)).toContain("The cart is slow");
  const { files } = await user.get(`${session.path}/memory`);
  expect(Object.fromEntries(files.map(({ scope, path }) => [scope, path]))).toEqual({
    user: join(user.home, ".claude/CLAUDE.md"),
    project: link,
    auto: join(user.home, notes),
  });
  const url = `${session.path}/memory/file`;
  const opened = await user.get(`${url}?path=${link}`);
  const saved = await user.put(url, { ...opened, text: "Be thorough\n" });
  expect(await user.put(url, { ...opened, text: "Be thorough\n" })).toEqual(saved);
  await expect(user.put(url, { ...opened, text: "Stale" })).rejects.toMatchObject({ status: 409 });
  await expect(user.get(`${url}?path=${user.home}/.profile`)).rejects.toMatchObject({
    status: 404,
  });
  expect(fs.readFileSync(real, "utf8")).toBe("Be thorough\n");
  expect(fs.readlinkSync(link)).toBe("AGENTS.txt");
  expect(fs.statSync(real).mode & 0o777).toBe(0o664);
  expect(fs.readdirSync(user.folder).sort()).toEqual(["AGENTS.txt", "CLAUDE.md", "a.txt"]);

  await session.until(() => session.row.stats.context_tokens === 12000);
  const setup = await user.get(`${session.path}/setup`);
  expect(JSON.stringify(setup)).not.toContain("hush");
  expect(setup).toMatchObject({
    command: expect.arrayContaining(["--effort=high"]),
    version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
    profile: { name: "Work", variables: ["TOKEN"] },
    mcp_servers: [
      {
        command: "/bin/false -y @acme/server --key •••• --token=•••• •••• ••••".split(" "),
        variables: ["KEY"],
      },
      { url: `${world.model.env.ANTHROPIC_BASE_URL}/••••?••••`, headers: ["K"] },
    ],
  });

  // Only a subscription has usage limits, so the documented payload stands in for one.
  const rate_limits = { five_hour: { used_percentage: 23.5, resets_at: 1800000000 } };
  const environ = fs.readFileSync(`/proc/${processesOf(session, "claude")[0]}/environ`, "utf8");
  const env = Object.fromEntries(environ.split("\0").map((entry) => entry.split(/=(.*)/s)));
  const { statusLine } = JSON.parse(setup.command[1].replace("--settings=", ""));
  const input = JSON.stringify({ rate_limits });
  execFileSync("sh", ["-c", statusLine.command], { env, input, uid: fs.statSync(user.home).uid });
  expect(await session.until(() => session.row.stats.five_hour_limit)).toEqual({
    percent: 23.5,
    resets_at: "2027-01-15T08:00:00Z",
  });
});
