import * as fs from "node:fs";
import { join } from "node:path";
import { processesOf, promptsSent, runs, says, trustFolder } from "../support/claude";
import { expect, gate, test } from "../support/world";

test("prompts wait for a busy session, then go once each and in order", async ({ world }) => {
  const user = await world.user();
  const pause = gate();
  world.model.script(says("first", "Working\n", pause, "done"));
  const session = await user.start({ prompt: "first" });
  await session.item("answer");

  const retried = () =>
    user.post(`${session.path}/prompts`, { text: "same" }, { "idempotency-key": "k" });
  const [sent, again] = await Promise.all([retried(), retried()]);
  const signedInAgain = await world.signIn(user);
  expect(
    await signedInAgain.post(
      `${session.path}/prompts`,
      { text: "same" },
      { "idempotency-key": "k" },
    ),
  ).toEqual(sent);
  const dropped = await session.send("never");
  const last = await session.send("same");
  await user.delete(`/prompts/${dropped.id}`);
  const waiting = await user.get(`${session.path}/prompts?waiting=true`);
  expect(again).toEqual(sent);
  expect(waiting.data.map((prompt) => prompt.id)).toEqual([sent.id, last.id]);
  const reused = user.post(
    `${session.path}/prompts`,
    { text: "other" },
    { "idempotency-key": "k" },
  );
  await expect(reused).rejects.toMatchObject({ status: 409 });
  pause.open();

  expect((await session.turnOf(last)).turn).toBe(3);
  expect(promptsSent(world.model)).toEqual(["first", "same", "same"]);
  await expect(user.delete(`/prompts/${last.id}`)).rejects.toMatchObject({ status: 409 });
});

test("prompts from the API and a schedule leave an open permission alone", async ({ world }) => {
  const user = await world.user();
  world.model.script(runs("go", "touch made"));
  const session = await user.start({ prompt: "go" });
  const ask = await session.openAsk();
  const dialog = await session.screenShows("Do you want to proceed?");

  const later = await session.send("later", { send_at: new Date(Date.now() + 1000).toISOString() });
  await session.send("1");
  expect(later.state).toBe("scheduled");
  await session.promptState(later, "queued");

  const question = (screen) => screen.slice(screen.indexOf("Bash command"));
  expect(question(await session.screen())).toBe(question(dialog));
  await session.answer(ask, "deny");
  await session.turnOf(later);
  expect(promptsSent(world.model)).toEqual(["go", "1", "later"]);
  expect(fs.existsSync(join(user.folder, "made"))).toBe(false);
});

test("a prompt is held at the trust screen, and says why", async ({ world }) => {
  const user = await world.user();
  const { path: folder } = await user.post("/folders", {
    path: `~/项目/my.app_v2 x/O\u0308/🥲/${"deep/".repeat(40)}`,
  });
  const session = await user.start({ folder, prompt: "hello" });

  await session.until(() => session.row.hold);
  expect(session.row).toMatchObject({
    status: "needs_you",
    attention: "Claude asks whether you trust this folder",
  });
  await trustFolder(session);

  await session.item("turn_end");
  const transcript = await world.instance.sql(
    `SELECT path FROM conversations WHERE session_id = '${session.id}'`,
  );
  expect(fs.existsSync(transcript)).toBe(true);
  await session.close();
  await session.turn("again");
  expect(JSON.stringify((await world.model.request("again")).body.messages)).toContain("hello");
  expect(session.row).toMatchObject({ attention: null, hold: null });
});

test("half a line in the terminal's own box is neither joined nor erased", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.status("idle");
  await session.type("half a line");
  await session.screenShows("half a line");

  const prompt = await session.send("from the web");
  await session.until(() => session.row.hold?.includes("unsent text"));
  await session.type("\r");

  await session.turnOf(prompt);
  expect(promptsSent(world.model)).toEqual(["half a line", "from the web"]);
  expect(session.items[0].data).toEqual({ source: "user" });
});

test("an early Stop hands the prompt back, and the queue moves on", async ({ world }) => {
  const user = await world.user();
  world.model.script({ when: "too soon", blocks: () => gate() });
  const session = await user.start();
  const stopped = await session.send("too soon\nand a second line");
  const next = await session.send("next");
  await world.model.request("too soon");

  await user.post(`${session.path}/interrupt`);

  expect((await session.promptState(stopped, "failed")).error).toBe(
    "Stopped before Claude answered",
  );
  await session.turnOf(next);
  expect((await world.model.request("next")).texts).toEqual(["next"]);
  expect(session.outline.slice(1)).toEqual([
    "turn_end: interrupted",
    "prompt: next",
    "answer: ok",
    "turn_end: done",
  ]);
});

test("text reaches the model as written, even in a narrow terminal", async ({ world }) => {
  const user = await world.user();
  user.write("project/shot.png", Buffer.from("89504e470d0a1a0a", "hex"));
  const session = await user.start();
  await user.put(`${session.path}/size`, { cols: 40, rows: 16 });
  const lines = Array.from(
    { length: 900 },
    (_, line) => `  ${line}: ${"wörter 项目 ".repeat(line % 12)}.`,
  );
  const texts = [
    `https://example.com/${"long-segment/".repeat(10)}`,
    "ends in a backslash \\",
    "look at @a",
    "???",
    `q${"\u0323".repeat(300)}${"\u0301".repeat(300)} marks`,
    "/tmp/x is no command",
    "🥲 👩‍👩‍👧 مرحبا a[I",
    `${join(user.folder, "shot.png")}\nis a path`,
    "<bash-input>not a tag</bash-input>",
    `Long:\n\n\n${lines.join("\n")}`,
  ];

  for (const text of texts) await session.turn(text);
  await session.turn("a\u001b[201~\u001b[A\u0003b\r\nc\rd\te");

  const expected = [...texts, "a[201~[Ab\nc\nd    e"];
  expect(promptsSent(world.model)).toEqual(expected);
  expect(session.items.filter((item) => item.kind === "prompt").map((item) => item.text)).toEqual(
    expected,
  );
});

test("the owner's commands run, and a guest's stay text", async ({ world }) => {
  const user = await world.user();
  user.write("project/secret.txt", "the hidden words");
  user.write("project/.claude/commands/greet.md", "Say hello to $ARGUMENTS");
  const session = await user.start();
  await session.turn("!echo '<a&b>' | tee by-owner");
  expect(session.outline[1]).toBe("notice: <a&b>");
  await session.turn("/greet Ada");
  await session.promptState(await session.send("/rename Renamed"), "delivered");
  await session.until(() => session.row.name === "Renamed");
  await world.model.request("Say hello to Ada");
  expect(fs.existsSync(join(user.folder, "by-owner"))).toBe(true);

  const guest = world.client((await user.post(`${session.path}/links`, { access: "drive" })).token);
  for (const text of ["!touch by-guest", " /rename Taken", "read @secret.txt", "exit"]) {
    await session.turnOf(await guest.post(`${session.path}/prompts`, { text }));
  }

  expect(fs.existsSync(join(user.folder, "by-guest"))).toBe(false);
  expect(JSON.stringify(world.model.requests.at(-1).body)).not.toContain("the hidden words");
  expect(session.row.name).toBe("Renamed");
  const prompts = session.items.filter((item) => item.kind === "prompt");
  expect(prompts.slice(0, 3).map(({ text, data }) => [text, data.source])).toEqual([
    ["!echo '<a&b>' | tee by-owner", "shell"],
    ["/greet Ada", "command"],
    ["/rename Renamed", "command"],
  ]);
});

test("a command that opens a dialog holds the queue until it is closed", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  const command = await session.send("/cost");
  const next = await session.send("next");

  await session.promptState(command, "delivered");
  await session.until(() => session.row.status === "needs_you" && session.row.hold);
  await session.type("\u001b");

  await session.turnOf(next);
  expect(promptsSent(world.model)).toEqual(["next"]);
});

test("a prompt for a frozen agent waits, and goes once when it thaws", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.status("idle");
  const [claude] = processesOf(session, "claude");
  process.kill(claude, "SIGSTOP");

  const prompt = await session.send("are you there");
  await session.until(() => session.row.hold?.includes("not responding"));
  process.kill(claude, "SIGCONT");

  await session.turnOf(prompt);
  await session.turn("next");
  expect(promptsSent(world.model)).toEqual(["are you there", "next"]);
});

test("a prompt whose Enter is ignored fails visibly, and the next is tried", async ({ world }) => {
  const user = await world.user();
  const bindings = [{ context: "Chat", bindings: { enter: "chat:newline" } }];
  user.write(".claude/keybindings.json", JSON.stringify({ bindings }));
  const session = await user.start();

  const first = await session.send("first");
  const second = await session.send("second");

  expect((await session.promptState(first, "failed")).error).toBe("Claude did not take the prompt");
  await session.screenShows(/❯\ssecond/);
  await session.promptState(second, "failed");
  expect(promptsSent(world.model)).toEqual([]);
});
