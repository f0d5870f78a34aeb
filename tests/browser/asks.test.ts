import { existsSync } from "node:fs";
import { calls, processesOf } from "../support/claude";
import { expect, test } from "./support/test";

const option = (label: string, description: string) => ({ label, description });

const QUESTIONS = [
  {
    question: "Which database should the shop use?",
    header: "Database",
    multiSelect: false,
    options: [option("PostgreSQL", "Already runs in production"), option("SQLite", "No server")],
  },
  {
    question: "Which sizes are in stock?",
    header: "Sizes",
    multiSelect: true,
    options: [option("S", "Small"), option("M", "Medium"), option("L", "Large")],
  },
];

const ask = (id: string) => ({ tool: "AskUserQuestion", id, input: { questions: QUESTIONS } });
const touch = (id: string, file: string) => ({
  tool: "Bash",
  id,
  input: { command: `touch ${file}` },
});

test("a denial's reason reaches Claude, and a session's allowance is not asked for twice", async ({
  app,
  user,
  world: { model },
}) => {
  model.script(
    { when: "Begin", blocks: [touch("toolu_denied", "denied.txt")] },
    { when: "toolu_denied", blocks: [touch("toolu_first", "kept.txt")] },
    { when: "toolu_first", blocks: [touch("toolu_second", "kept.txt")] },
    { when: "toolu_second", blocks: [{ text: "All done." }] },
  );
  const session = await user.start({ prompt: "Begin" });
  await app.open(session);

  const card = app.ask("Claude wants to run a command");
  await card.getByText("Show full input").click();
  await expect(card).toContainText('"command": "touch denied.txt"');
  await card.getByText("Deny with a reason…").click();
  await card.getByRole("textbox").fill("Call it kept.txt");
  await card.getByRole("textbox").press("Enter");
  await model.request("Call it kept.txt");

  await expect(card).toContainText("touch kept.txt");
  await app.button(/^Allow for session/).click();
  await expect(app.chat).toContainText("All done.");
  await expect(app.chat).toContainText("“Call it kept.txt”");
  expect(existsSync(`${user.folder}/denied.txt`)).toBe(false);
  expect(existsSync(`${user.folder}/kept.txt`)).toBe(true);
});

test("questions take several choices and your own words, and keep them over a reload", async ({
  app,
  user,
  world: { model },
}) => {
  model.script(
    { when: "Begin", blocks: [ask("toolu_one")] },
    { when: "toolu_one", blocks: [ask("toolu_two")] },
  );
  await app.open(await user.start({ prompt: "Begin" }));

  const card = app.ask("Claude has 2 questions");
  await card.getByLabel("PostgreSQL").check();
  await expect(app.button("Submit")).toBeDisabled();
  await card.getByLabel("Large").check();
  await card.getByLabel("Small").check();
  await card.getByRole("checkbox", { name: "Other…" }).check();
  await card.getByLabel("Your own answer").fill("XXL");
  await app.page.reload();
  await expect(card.getByLabel("Your own answer")).toHaveValue("XXL");
  await app.isSound("questions");
  await app.button("Submit").click();
  await model.request("S, L, XXL");
  await expect(app.chat.getByRole("definition")).toHaveText(["PostgreSQL", "S, L, XXL"]);

  await app.button("Chat about this").click();
  await card.getByRole("textbox").fill("Why ask again?");
  await card.getByRole("button", { name: "Send" }).click();
  await model.request("Why ask again?");
  await app.hasStatus("Idle");
});

test("a plan is sent back, then approved with edits accepted", async ({
  app,
  user,
  world: { model },
}) => {
  // Claude Code shows the file that it named to the model.
  const plan = (id: string, step: string) => (request) => {
    const [path] = JSON.stringify(request.body).match(/\.claude\/plans\/[\w-]+\.md/);
    user.write(path, `## Fix the total\n\n1. Multiply by the quantity\n2. ${step}`);
    return [{ tool: "ExitPlanMode", id, input: {} }];
  };
  model.script(
    { when: "Begin", blocks: plan("toolu_one", "Ship it") },
    { when: "toolu_one", blocks: plan("toolu_two", "Add a test") },
  );
  await app.open(await user.start({ prompt: "Begin", permission_mode: "plan" }));

  const card = app.ask("Claude has a plan");
  await expect(card).toContainText("Ship it");
  await app.isSound("plan");
  await app.button("Revise…").click();
  await card.getByRole("textbox").fill("Test it first");
  await app.button("Send feedback").click();
  await model.request("Test it first");

  await expect(card).toContainText("Add a test");
  await app.button("Approve and auto-accept edits").click();
  await expect(app.chat).toContainText("Plan approved, edits accepted");
  await app.hasStatus("Idle");
});

test("a question that keys cannot answer opens the terminal, until its buttons are back @desktop", async ({
  app,
  user,
  world: { model },
}) => {
  model.script(calls("Ask me", "AskUserQuestion", { questions: QUESTIONS }));
  const session = await user.start({ prompt: "Ask me" });
  await app.open(session);
  await session.screenShows(/to cancel/);
  await expect.poll(() => processesOf(session, "cterm-hook")).toHaveLength(1);
  process.kill(processesOf(session, "cterm-hook")[0], "SIGKILL");

  // A dialog that has only just opened drops keys as type-ahead.
  const second = QUESTIONS[1].question;
  await expect(async () => {
    if (!(await session.screen()).includes(second)) await session.type("\u001b[C");
    await expect.poll(() => session.screen(), { timeout: 3000 }).toContain(second);
  }).toPass();
  await expect(app.chat).toContainText("Answer this in the terminal");
  await expect(app.button("Submit")).toHaveCount(0);
  await expect(app.screen).toContainText(second);

  await session.type("\u001b[D");
  await expect(app.button("Submit")).toBeVisible();
});
