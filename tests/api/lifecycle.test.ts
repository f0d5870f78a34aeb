import * as fs from "node:fs";
import { join } from "node:path";
import { processesOf, promptsSent, runs, says } from "../support/claude";
import { expect, gate, test } from "../support/world";

const historyOf = async (world, text) =>
  JSON.stringify((await world.model.request(text)).body.messages);

test("a session starts with its name, model and mode, and shows no secret", async ({ world }) => {
  const user = await world.user();
  const profile = await user.post("/profiles", {
    name: "Work",
    env: { MARKER: "from-the-profile" },
  });
  world.model.script(runs("private words", "echo $MARKER $USER > seen"));
  const session = await user.start({
    name: "--Nightly",
    model: "sonnet",
    permission_mode: "bypassPermissions",
    profile_id: profile.id,
    prompt: "private words",
  });

  await session.item("turn_end");
  expect(world.model.requests[0].body.model).toContain("sonnet");
  expect(fs.readFileSync(join(user.folder, "seen"), "utf8")).toMatch(/^from-the-profile \S+\n$/);
  expect(session.row).toMatchObject({ name: "--Nightly", permission_mode: "bypassPermissions" });
  const [claude] = processesOf(session, "claude");
  expect(fs.readFileSync(`/proc/${claude}/cmdline`, "utf8")).not.toMatch(
    /private words|cterm_[\w-]{43}/,
  );
  expect(fs.readFileSync(`/proc/${claude}/environ`, "utf8")).not.toMatch(
    /CTERM_(DATABASE|REDIS|KEY)/,
  );
  expect(await world.instance.sql("SELECT * FROM profiles")).not.toContain("from-the-profile");
});

test("Stop, and Ctrl-C in the terminal, each end a streaming turn", async ({ world }) => {
  const user = await world.user();
  world.model.script(says("one", "Part one\n", gate()), says("two", "Part two\n", gate()));
  const session = await user.start({ prompt: "one" });

  await session.item("answer");
  await user.post(`${session.path}/interrupt`);
  await session.status("idle");
  await session.send("two");
  await session.item("answer", (item) => item.turn === 2);
  await session.type("\u0003");
  await session.item("turn_end", (item) => item.turn === 2);
  await session.status("idle");

  expect(session.outline.map((line) => line.trim())).toEqual([
    "prompt: one",
    "answer: Part one",
    "turn_end: interrupted",
    "prompt: two",
    "answer: Part two",
    "turn_end: interrupted",
  ]);
});

test("a failed request ends the turn with its cause", async ({ world }) => {
  const user = await world.user();
  world.model.script({ when: "go", status: 429 });
  const session = await user.start();

  const end = await session.turn("go");

  expect(end).toMatchObject({ text: expect.stringContaining("429"), data: { outcome: "failed" } });
  expect((await session.turn("again")).data.outcome).toBe("done");
});

test("Close keeps the words so far; racing resumes start one process", async ({ world }) => {
  const user = await world.user();
  world.model.script(says("remember", "So far\n", gate()));
  const session = await user.start({ prompt: "remember quillfeather" });
  await session.item("answer");

  expect(await session.close()).toMatchObject({ status: "ended", end_reason: "closed" });
  expect(processesOf(session, "claude")).toEqual([]);
  await expect(session.type("x")).rejects.toMatchObject({ status: 409 });
  await session.status("ended");
  expect(session.outline[1].trim()).toBe("answer: So far");

  const resume = () => user.post(`${session.path}/resume`);
  const [prompt] = await Promise.all([session.send("go on"), resume(), resume()]);
  await session.turnOf(prompt);
  expect(processesOf(session, "claude")).toHaveLength(1);
  expect(await historyOf(world, "go on")).toContain("quillfeather");
  expect(session.outline.slice(-3)).toEqual(["prompt: go on", "answer: ok", "turn_end: done"]);
});

test("a session resumes after the CLI has deleted its transcript", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.turn("remember quillfeather");
  await session.close();
  fs.rmSync(join(user.home, ".claude/projects"), { recursive: true });

  await session.turn("go on");

  expect(await historyOf(world, "go on")).toContain("quillfeather");
  expect(session.items.filter((item) => item.kind === "prompt")).toHaveLength(2);
});

test("a transcript that was cut short is completed; another one is left alone", async ({
  world,
}) => {
  const user = await world.user();
  const session = await user.start();
  await session.turn("one");
  const path = await world.instance.sql(
    `SELECT path FROM conversations WHERE session_id = '${session.id}'`,
  );
  const early = fs.readFileSync(path, "utf8");
  await session.turn("quillfeather");
  await session.close();
  fs.writeFileSync(path, early.slice(0, -9));

  await session.turn("after the cut");
  expect(await historyOf(world, "after the cut")).toContain("quillfeather");
  await session.close();
  fs.writeFileSync(path, `${early}{"type":"mark"}\n`);

  expect((await session.turn("in another file")).data.outcome).toBe("done");
  expect(fs.readFileSync(path, "utf8")).toContain('{"type":"mark"}');
  expect(session.items.filter((item) => item.kind === "prompt").map((item) => item.text)).toEqual([
    "one",
    "quillfeather",
    "after the cut",
    "in another file",
  ]);
});

test("a prompt that waits when the agent dies resumes the session", async ({ world }) => {
  const user = await world.user();
  world.model.script(says("go", "So far\n", gate()));
  const session = await user.start({ prompt: "go" });
  await session.item("answer");
  const waiting = await session.send("next");

  process.kill(processesOf(session, "claude")[0], "SIGKILL");

  await session.turnOf(waiting);
  expect(promptsSent(world.model)).toEqual(["go", "next"]);
});

test("compacting and clearing show, and a resume goes on from the clear", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.turn("before the clear");
  await session.send("/compact");
  await session.item("notice", (item) => item.data.topic === "compacted");
  await session.send("/clear");
  await session.turn("after the clear");
  await session.close();
  await session.turn("resumed");

  const history = await historyOf(world, "resumed");
  expect(history).toContain("after the clear");
  expect(history).not.toContain("before the clear");
  expect(session.outline.filter((line) => /^(prompt|notice)/.test(line))).toEqual([
    "prompt: before the clear",
    "notice: The conversation was compacted",
    "notice: The conversation was cleared",
    "prompt: after the clear",
    "prompt: resumed",
  ]);
});

test("an agent that exits or is killed ends its session, and says how", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  const exit = await session.send("/exit");
  expect(await session.status("ended")).toMatchObject({ end_reason: "exited" });
  await session.promptState(exit, "delivered");

  await session.turn("back");
  process.kill(processesOf(session, "claude")[0], "SIGKILL");

  expect(await session.status("ended")).toMatchObject({
    end_reason: "failed",
    end_message: "Claude was ended by signal 9 (Killed)",
  });
});

test("a frozen turn shows as such, and Stop brings the session back", async ({ world }) => {
  const user = await world.user();
  world.model.script(says("go", "So far\n", gate()));
  const session = await user.start({ prompt: "go" });
  await session.item("answer");
  process.kill(processesOf(session, "claude")[0], "SIGSTOP");

  expect((await session.status("needs_you")).attention).toContain("not responding");
  await user.post(`${session.path}/interrupt`);

  await session.turn("again");
  expect(promptsSent(world.model)).toEqual(["go", "again"]);
  expect(processesOf(session, "claude")).toHaveLength(1);
});

test("a missing folder or program is named, and makes no session", async ({ world }) => {
  const user = await world.user();
  const bare = await user.post("/profiles", { name: "Bare", env: { PATH: "/bin" } });
  const refusals = [
    [{ folder: "~/nowhere" }, "folder", `The folder ${user.home}/nowhere does not exist`],
    [{ folder: "project/a.txt" }, "folder", "is a file, not a folder"],
    [{ folder: "/root" }, "folder", "cannot open /root: Permission denied"],
    [{ profile_id: bare.id }, "kind", "The program claude is not installed"],
  ];
  for (const [fields, field, cause] of refusals) {
    const detail = expect.stringContaining(cause);
    await expect(user.start(fields)).rejects.toMatchObject({ status: 422, field, detail });
  }
  expect((await user.get("/sessions")).data).toEqual([]);
});

test("a resume whose folder is gone fails its prompt with the cause", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.close();
  fs.rmSync(user.folder, { recursive: true });

  const prompt = await session.promptState(await session.send("hello"), "failed");

  expect(prompt).toMatchObject({
    text: "hello",
    error: `The folder ${user.folder} does not exist`,
  });
  expect(await session.status("ended")).toMatchObject({ end_reason: "failed" });
});

test("a shell runs in its folder, takes Ctrl-C, and starts afresh on resume", async ({ world }) => {
  const user = await world.user();
  const shell = await user.startShell();
  await expect(shell.send("ls")).rejects.toMatchObject({ status: 409 });

  await shell.type("echo in-$PWD-$CLAUDE_CODE_MAX_RETRIES-$(basename $(which cterm)); sleep 600\r");
  await shell.screenShows(`in-${user.folder}-0-cterm`);
  await expect.poll(() => processesOf(shell, "sleep")).toHaveLength(1);
  await user.post(`${shell.path}/interrupt`);
  await shell.screenShows(/\^C\n.*\$$/);
  await shell.type("exit 3\r");
  expect(await shell.status("ended")).toMatchObject({ end_reason: "exited" });

  await user.post(`${shell.path}/resume`);
  expect(await shell.screenShows(/\$$/)).not.toContain("sleep");
});

test("broken start-up files are named, and a shell still opens to mend them", async ({ world }) => {
  const user = await world.user();
  user.write(".profile", "echo Welcome; exit 1\n");

  await expect(user.start()).rejects.toMatchObject({
    detail: expect.stringContaining("start-up files"),
  });
  await user.startShell();
});

test("without a login, the turn says so and the sign-in screen needs you", async ({ world }) => {
  const user = await world.user();
  user.write(".profile", "export CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1\n");
  const session = await user.start();

  expect(await session.turn("hello")).toMatchObject({
    text: expect.stringContaining("/login"),
    data: { outcome: "failed" },
  });
  await session.send("/login");

  expect((await session.status("needs_you")).attention).toBe("Claude needs you to sign in");
  await session.screenShows("Select login method");
});
