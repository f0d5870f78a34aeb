import * as fs from "node:fs";
import { join } from "node:path";
import { calls, plans, processesOf, QUESTIONS, runs } from "../support/claude";
import { expect, gate, test } from "../support/world";

const made = (user, name) => fs.existsSync(join(user.folder, name));

test("of two answers at once, one wins and the other is refused", async ({ world }) => {
  const user = await world.user();
  world.model.script(runs("go", "touch made"));
  const session = await user.start({ prompt: "go" });
  const ask = await session.openAsk();
  expect((await user.get(`${session.path}/asks`)).data).toMatchObject([
    { id: ask.id, kind: "permission", tool: "Bash", input: { command: "touch made" } },
  ]);

  const results = await Promise.allSettled(["allow", "deny"].map((to) => session.answer(ask, to)));
  await session.item("turn_end");

  const won = results.filter((result) => result.status === "fulfilled");
  expect(won).toHaveLength(1);
  expect(results.find((result) => result.status === "rejected").reason.status).toBe(409);
  expect(made(user, "made")).toBe(won[0].value.outcome.decision === "allow");
  expect((await user.get(`${session.path}/asks`)).data).toEqual([]);
});

test("a denial reaches the model with its reason, and nothing runs", async ({ world }) => {
  const user = await world.user();
  world.model.script(runs("go", "touch made"));
  const session = await user.start({ prompt: "go" });

  await session.answer(await session.openAsk(), "deny", { message: "Use the staging box" });

  await world.model.request("Use the staging box");
  await session.item("turn_end");
  expect((await session.item("tool")).data.status).toBe("denied");
  expect(made(user, "made")).toBe(false);
});

test("allowing for the session writes nothing; remembering saves what it said", async ({
  world,
}) => {
  const user = await world.user();
  const settings = join(user.folder, ".claude/settings.local.json");
  world.model.script(
    runs("one", "python3 -V"),
    runs("two", "python3 -V"),
    runs("three", "perl -v"),
  );
  const session = await user.start({ prompt: "one" });

  const first = await session.openAsk();
  expect(first.data.allow_session).toMatch(/^Allows Bash\(python3.*for the rest of this session$/);
  await session.answer(first, "allow_session");
  await session.turn("two");
  expect(session.items.filter((item) => item.kind === "ask")).toHaveLength(1);
  expect(fs.existsSync(settings)).toBe(false);

  const prompt = await session.send("three");
  const second = await session.openAsk();
  await session.answer(second, "remember");
  await session.turnOf(prompt);
  const [rule] = JSON.parse(fs.readFileSync(settings, "utf8")).permissions.allow;
  expect(second.data.remember).toBe(`Allows ${rule} in this project, from now on`);
});

test("a yes in the terminal settles the card while the command still runs", async ({ world }) => {
  const user = await world.user();
  world.model.script(runs("go", "touch started; until [ -e finish ]; do sleep 0.1; done"));
  const session = await user.start({ prompt: "go" });
  const ask = await session.openAsk();

  await session.screenShows("Do you want to proceed?");
  await expect(async () => {
    await session.type("1");
    await expect.poll(() => made(user, "started"), { timeout: 2000 }).toBe(true);
  }).toPass();

  await session.item("ask", (item) => item.data.outcome?.decision === "terminal");
  await expect(session.answer(ask, "deny")).rejects.toMatchObject({ status: 409 });
  await expect.poll(() => processesOf(session, "cterm-hook")).toEqual([]);
  await session.status("working");
  user.write("project/finish", "");
  await session.item("tool", (item) => item.data.status === "done");
});

test("Stop during a permission ends the turn and closes the card", async ({ world }) => {
  const user = await world.user();
  world.model.script(runs("go", "touch made"));
  const session = await user.start({ prompt: "go" });
  await session.openAsk();
  await session.screenShows("Do you want to proceed?");

  await user.post(`${session.path}/interrupt`);

  await session.status("idle");
  expect(session.outline.at(-1)).toBe("turn_end: interrupted");
  expect(session.row.open_asks).toBe(0);
  expect(made(user, "made")).toBe(false);
});

test("questions take checked answers, and keep them", async ({ world }) => {
  const user = await world.user();
  world.model.script(calls("go", "AskUserQuestion", { questions: QUESTIONS }));
  const session = await user.start({ prompt: "go" });
  const ask = await session.openAsk();
  const answers = { "Which colour?": "Green, really", "Which sizes?": "S, L" };

  const partly = session.answer(ask, "allow", { answers: { "Which colour?": "Red" } });
  await expect(partly).rejects.toMatchObject({
    status: 422,
    detail: '"Which sizes?" has no answer',
  });
  await expect(session.answer(ask, "remember", { answers })).rejects.toMatchObject({
    field: "decision",
  });
  await session.answer(ask, "allow", { answers });

  const { tail } = await world.model.request("Green, really");
  expect(tail).toContain("S, L");
  await session.item("turn_end");
  expect((await session.item("ask")).data.outcome.answers).toEqual(answers);
});

test("a plan is revised, then approved with edits accepted", async ({ world }) => {
  const user = await world.user();
  const write = { file_path: join(user.folder, "new.txt"), content: "a\nb\n" };
  world.model.script(
    ...plans("plan it", "# Plan\n\n1. Write it"),
    ...plans("Add a test", "# Plan\n\n1. Write it\n2. Test it"),
    calls("call_Add_a_test_shown", "Write", write),
  );
  const session = await user.start({ prompt: "plan it", permission_mode: "plan" });

  const first = await session.openAsk();
  expect(first.data).toMatchObject({ ask: "plan", input: { plan: "# Plan\n\n1. Write it" } });
  await session.answer(first, "deny", { message: "Add a test" });
  await session.answer(await session.openAsk((ask) => ask.id !== first.id), "allow_session");

  await session.item("turn_end");
  expect(made(user, "new.txt")).toBe(true);
  expect(session.row.permission_mode).toBe("acceptEdits");
  expect((await session.item("tool", (item) => item.text === "Write new.txt")).data.added).toBe(2);
});

test("requests at once, one from a subagent, each reach their own call", async ({ world }) => {
  const user = await world.user();
  const outside = (name) => {
    user.write(name, `the content of ${name}`);
    return { tool: "Read", id: `read_${name}`, input: { file_path: join(user.home, name) } };
  };
  const bothAsked = gate();
  world.model.script(
    calls("go", "Agent", {
      description: "Help",
      prompt: "helper's job",
      subagent_type: "general-purpose",
    }),
    { when: "call_go", blocks: [outside("left"), outside("right")] },
    { when: "helper's job", blocks: () => bothAsked.then(() => runs("sub", "touch made").blocks) },
  );
  const session = await user.start({ prompt: "go" });
  const left = await session.openAsk((ask) => ask.text === "Read left");
  bothAsked.open();
  const sub = await session.openAsk((ask) => ask.text === "Bash touch made");

  await session.answer(sub, "allow");
  await expect.poll(() => made(user, "made")).toBe(true);
  await session.answer(left, "deny");
  await session.answer(await session.openAsk((ask) => ask.text === "Read right"), "allow");

  const { tail } = await world.model.request("the content of right");
  expect(tail).not.toContain("the content of left");
});

test.describe("when the hook is gone, keys answer", () => {
  async function askWithoutHook(world, rule, fields = {}) {
    const user = await world.user();
    world.model.script(...[rule].flat());
    const session = await user.start({ prompt: "go", ...fields });
    const ask = await session.openAsk();
    await session.screenShows(/to cancel/);
    await expect.poll(() => processesOf(session, "cterm-hook")).toHaveLength(1);
    process.kill(processesOf(session, "cterm-hook")[0], "SIGKILL");
    return { user, session, ask };
  }

  test("a permission, which then offers only yes and no", async ({ world }) => {
    const { user, session, ask } = await askWithoutHook(world, runs("go", "touch made"));
    await session.item("ask", (item) => !item.data.allow_session);
    await session.answer(ask, "allow");
    await session.item("turn_end");
    expect(made(user, "made")).toBe(true);
    expect((await session.item("ask")).data.outcome.decision).toBe("allow");
  });

  for (const [colour, sizes] of [
    ["Blue", "S, L"],
    ["Dark green", "M, XXL too"],
  ]) {
    test(`questions, with ${colour} and ${sizes}`, async ({ world }) => {
      const rule = calls("go", "AskUserQuestion", { questions: QUESTIONS });
      const { session, ask } = await askWithoutHook(world, rule);
      await session.answer(ask, "allow", {
        answers: { "Which colour?": colour, "Which sizes?": sizes },
      });
      const tool = await session.item("tool", (item) => item.data.status !== "running");
      expect(tool.data.output).toMatch(
        new RegExp(`colour\\?"="${colour} ?".*sizes\\?"="${sizes} ?"`),
      );
    });
  }

  test("a plan's revision", async ({ world }) => {
    const rule = plans("go", "# Plan");
    const { session, ask } = await askWithoutHook(world, rule, { permission_mode: "plan" });
    await session.answer(ask, "deny", { message: "Add a test" });
    await session.item("tool", (item) => item.data.output?.includes("Add a test"));
  });

  test("but not while the terminal shows another question", async ({ world }) => {
    const rule = calls("go", "AskUserQuestion", { questions: QUESTIONS });
    const { session, ask } = await askWithoutHook(world, rule);
    // A dialog that has only just opened drops keys as type-ahead.
    await expect(async () => {
      if (!(await session.screen()).includes("Which sizes?")) await session.type("\u001b[C");
      await expect.poll(() => session.screen(), { timeout: 3000 }).toContain("Which sizes?");
    }).toPass();
    await session.item("ask", (item) => item.data.terminal_only);
    await expect(session.answer(ask, "deny")).rejects.toMatchObject({ status: 409 });
    await session.type("\u001b[D");
    await session.item("ask", (item) => !item.data.terminal_only);
  });
});

test("a number too large for an integer hides nothing from the card or the chat", async ({
  world,
}) => {
  const user = await world.user();
  const session = await user.start();
  for (const timeout of [1e19, 1e21]) {
    world.model.script(runs(`go ${timeout}`, `touch made${timeout}`, { timeout }));
    const prompt = await session.send(`go ${timeout}`);
    const ask = await session.openAsk();
    expect(ask.data.input).toEqual({ command: `touch made${timeout}`, timeout });
    await session.answer(ask, "allow");
    await session.turnOf(prompt);
    expect(made(user, `made${timeout}`)).toBe(true);
  }
  expect(session.items.filter((item) => item.data.status === "done")).toHaveLength(2);
});
