import { calls, callsInTurn, promptsSent, runs, says } from "../support/claude";
import { gate } from "../support/model.mjs";
import { png } from "../support/png";
import { busyAtFirst } from "./support/busy";
import { expect, test } from "./support/test";

const BYPASS = { permission_mode: "bypassPermissions" };
const untilFile = (name) => `until [ -e ${name} ]; do sleep 0.1; done`;

test("commands show their output while they run, also with calls hidden @desktop", async ({
  app,
  user,
  world: { model },
}) => {
  const { chat, page } = app;
  const behind = { run_in_background: true };
  model.script(
    ...callsInTurn("Build it", [
      ["Bash", { command: "sleep 600", ...behind }],
      ["Bash", { command: `seq 100000; ${untilFile("second")}; exit 2`, ...behind }],
      [
        "Bash",
        { command: `echo Compiling; ${untilFile("first")}`, description: "Build the web app" },
      ],
    ]),
  );
  const session = await user.start({ ...BYPASS, prompt: "Build it" });
  await app.open(session);
  await expect(chat.locator(".output-tail")).toHaveText([/^99996\s.*100000$/s, "Compiling"]);
  await app.isSound("commands");

  await app.button(/^Bash seq/).click();
  await app.button("Open the whole file").click();
  const file = page.getByRole("dialog").locator("code");
  await expect(file).toHaveText(/^1\n2\n/);
  const last = Number((await file.textContent()).split("\n").at(-1));
  await app.button("Later").click();
  await expect(file).toHaveText(new RegExp(`^${last + 1}\n`));
  await app.button("End").click();
  await expect(file).toHaveText(/\n100000$/);
  await app.isSound("log");
  await app.button("Dismiss").click();
  await app.button(/^Bash seq/).click();

  await app.button("Hide tool calls").click();
  await expect(chat.locator(".fold-line")).toHaveText([/sleep 600 in background/, /^Bash seq/]);
  await app.button(/^Claude is running Build the web app · \d+ s$/).click();
  await expect(chat.locator(".card-panes code").last()).toHaveText("Compiling");
  await app.isSound("commands-hidden");
  await app.button("Watch it in the terminal").click();
  await expect(app.screen).toContainText("Build it");
  await page.goBack();
  await app.button("Hide tool calls").click();

  user.write("project/first", "");
  user.write("project/second", "");
  await expect(app.button(/^Bash seq/)).toContainText("failed · exit 2");
  await session.close();
  await expect(app.button(/^Bash sleep/)).toContainText("ended with the session");
});

test("a subagent's card has its steps, its own subagents, its asks and each report @desktop", async ({
  app,
  user,
  world: { model },
}) => {
  const { chat } = app;
  const secondRun = gate();
  const read = (index) => ({
    tool: "Read",
    id: `read_${index}`,
    input: { file_path: `${user.folder}/${index}.txt` },
  });
  for (let index = 0; index < 32; index++) user.write(`project/${index}.txt`, "text\n");
  model.script(
    calls("Delegate", "Agent", { description: "Audit the cart", prompt: "look around" }),
    { when: "look around", blocks: Array.from({ length: 32 }, (_, index) => read(index)) },
    runs("read_31", "touch notes"),
    calls("call_read_31", "Agent", { description: "Check rounding", prompt: "dig deeper" }),
    says("dig deeper", "It rounds **twice**."),
    { ...says("call_call_read_31", "The cart has one bug."), keep: true },
    says("look closer", secondRun, "It is in `total()`."),
  );
  const session = await user.start({ prompt: "Delegate" });
  await app.open(session);

  await expect(app.ask("A subagent wants to run a command")).toContainText("touch notes");
  await app.button("Agent Audit the cart running").click();
  const transcript = chat.getByRole("region", { name: "Transcript" }).first();
  await expect(transcript).toContainText("touch notes");
  await expect(transcript).not.toContainText("look around");
  await app.button("Show earlier steps").click();
  await expect(transcript).toContainText("look around");
  await session.answer(await session.openAsk(), "allow");

  const inner = await session.item("answer", ({ text }) => text.includes("twice"));
  const outer = await session.item("tool", ({ parent_id, data }) => !parent_id && data.reports);
  await app.goto(`sessions/${session.id}?item=${inner.id}`);
  await expect(chat.locator(`[data-item="${inner.id}"]`)).toBeInViewport();
  await expect(app.button(/^Agent Check rounding finished/)).toBeVisible();
  await expect(chat).not.toContainText("SYSTEM NOTIFICATION");
  await app.isSound("subagent-steps");

  const again = { to: outer.data.agent_id, message: "look closer", summary: "Closer" };
  model.script(calls("Once more", "SendMessage", again));
  await app.open(session);
  await session.status("idle");
  await app.send("Once more");
  await app.button(/^Agent Audit the cart running/).click();
  secondRun.open();
  await expect(app.button(/^Agent Audit the cart finished · \d runs/)).toBeVisible();
  await expect(app.button(/^Report of run 1/)).toHaveAttribute("aria-expanded", "false");
  await expect(chat.locator(".card-panes > .card-text")).toHaveText("It is in total().");
  await app.isSound("subagent");
});

test("a team member's card leads to the terminal @desktop", async ({
  app,
  user,
  world: { model },
}) => {
  const env = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1" };
  user.write(".claude/settings.json", JSON.stringify({ env }));
  model.script(calls("Hire", "Agent", { description: "Audit", prompt: "check", name: "mate" }));
  await app.open(await user.start({ prompt: "Hire" }));
  await app.button(/^Team member mate Audit/).click();
  await app.button("Message").click();
  await expect(app.screen).toContainText("mate");
  await app.isSound("team-member");
});

test("images show in place and zoom, remote ones never load, and a failed turn is retried", async ({
  app,
  user,
  world: { model },
}) => {
  const { chat, page } = app;
  user.write("project/small.png", png(320, 200));
  user.write("project/é chart.png", png(1600, 1000));
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const answer = `Before ![relative](<é chart.png>) after.

| Home | Address |
|---|---|
| ![home](~/project/small.png) | ![url](file://${user.folder}/small.png) |

![text](a.txt) ![remote](${app.url}/remote.png) ![bare](${app.url.slice(5)}/remote.png)`;
  model.script(
    calls("Look at", "Read", { file_path: `${user.folder}/small.png` }),
    says("call_Look_at", answer),
    { when: "Go on", status: 500 },
  );
  const images = await busyAtFirst(page, /\/image\?path=/);
  await app.open(await user.start({ prompt: "Look at @small.png" }));

  await expect(chat).toContainText("a.txt is not a PNG");
  const widths = () => chat.locator("img").evaluateAll((all) => all.map((one) => one.naturalWidth));
  await expect.poll(widths).toEqual([320, 320, 1600, 320, 320]);
  expect(images.mostAtOnce).toBeLessThanOrEqual(2);
  expect(requested.filter((url) => url.includes("remote"))).toEqual([]);
  await app.isSound("images");

  await app.button("relative").click();
  const image = page.getByRole("dialog").getByRole("img", { name: "relative" });
  await expect.poll(() => image.evaluate((one) => one.naturalWidth)).toBe(1600);
  const fitted = await image.boundingBox();
  await app.button("Zoom in").click();
  const zoomed = await image.boundingBox();
  expect(zoomed.width).toBeCloseTo(fitted.width * 1.5, 0);
  await page.mouse.move(200, 400);
  await page.mouse.down();
  await page.mouse.move(250, 400);
  await page.mouse.up();
  await expect.poll(async () => (await image.boundingBox()).x).toBeCloseTo(zoomed.x + 50, 0);
  await app.isSound("image-viewer");
  await page.keyboard.press("Escape");

  await app.send("Go on");
  await expect(chat.getByRole("alert")).toContainText("scripted failure");
  await app.isSound("retry");
  await app.button("Retry").click();
  await expect(chat.locator(".turn-line").last()).toContainText("Done");
  await expect(app.button("Retry")).toHaveCount(0);
  expect(promptsSent(model).filter((text) => text.trim() === "Go on")).toHaveLength(2);
});
