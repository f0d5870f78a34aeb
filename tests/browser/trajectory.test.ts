import { calls, runs, says } from "../support/claude";
import { LAST_WORDS, RARE_WORD } from "../support/history.mjs";
import { sessionWithHistory } from "../support/trajectory";
import { busyAtFirst } from "./support/busy";
import { expect, test } from "./support/test";

function switchTo(app, view: string) {
  return app.phone
    ? app.choose("Session menu", view)
    : app.head.getByRole("link", { name: view }).click();
}

/** The text under the current match's mark, if that is in sight. */
function markedText() {
  const [range] = CSS.highlights.get("current-match") ?? [];
  const mark = range?.getBoundingClientRect();
  const list = document.querySelector("[role=log]").getBoundingClientRect();
  if (!mark || mark.top < list.top || mark.bottom > list.bottom) return undefined;
  return `${range} in ${range.endContainer.parentElement.closest("[data-item]").textContent}`;
}

test("the trajectory grows live, opens its steps, and leads to the chat and back", async ({
  app,
  world,
  user,
}) => {
  const { page } = app;
  const ledger = page.getByRole("log", { name: "Trajectory" });
  const details = page.getByRole("region", { name: "Step details" });
  const line = (name: string | RegExp) => ledger.getByRole("button", { name });
  const tab = (name: string) => details.getByRole("button", { name, exact: true }).click();
  const close = () => app.button("Close the details").click();
  const task = { description: "Count the files", prompt: "Count them all" };
  world.model.script(
    runs("What is here", "ls missing-folder"),
    { ...calls("Delegate", "Agent", task), when: "call_What_is_here" },
    runs("Count them all", "ls"),
    says("call_Count_them_all", "There is one file."),
    says("call_Delegate", "A subagent is **counting** the files."),
  );
  const session = await user.start();
  await app.open(session);
  await app.box.fill("A draft");
  await switchTo(app, "Trajectory");
  await expect(page.getByText("No steps yet")).toBeVisible();
  await expect(app.box).toHaveValue("A draft");

  await app.send("What is here?");
  await expect(line(/Failed: Bash ls missing-folder/)).toBeVisible();
  await expect(line("(tool calls only)").first()).toContainText("12k in · 50 out");
  await expect(line("Task report")).toBeVisible();
  await session.status("idle");
  await app.isSound("trajectory");

  await line("A subagent is").click();
  await tab("Raw request");
  await details.getByText("The last message").click();
  await expect(details).toContainText('"tool_use_id": "call_Delegate"');
  await app.isSound("trajectory-request");
  await close();

  await line("Agent Count the files").click();
  await app.button("View subagent trajectory").click();
  await expect(line("There is one file.")).toBeVisible();
  await expect(line("What is here")).toBeHidden();
  await line(/Bash ls/).click();
  await tab("Input and result");
  await expect(details).toContainText("a.txt");
  await page.reload();
  await app.button("Locate in chat").click();
  await expect(app.chat.locator("[data-marked]")).toContainText("Count the files");
  await expect(app.chat.locator("[data-item] [data-item]").getByText("a.txt")).toBeInViewport();

  const card = app.chat.locator("[data-item]", { hasText: "ls missing-folder" });
  await card.getByRole("button", { expanded: false }).first().click();
  await card.getByRole("button", { name: "Show in the trajectory" }).click();
  await expect(details).toContainText("Failed");
  await close();

  await app.button("Hide tool calls").click();
  await expect(line(/Bash ls/)).toBeHidden();
  await app.button("Fold turns").click();
  await expect(line("A subagent is")).toBeHidden();
  await expect(line("What is here")).toBeVisible();
  await app.button("Fold turns").click();

  await session.close();
  await session.status("ended");
  user.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Write"] } }));
  await session.turn("Again");
  await page.getByRole("searchbox").fill("TOOLS UP");
  await expect(ledger.getByRole("button")).toHaveCount(1);
  await line("Tools updated").click();
  await tab("Changes");
  await details.getByText("Write: removed").click();
  await expect(details.locator(".diff-line").first()).toBeVisible();
  await app.isSound("trajectory-changes");
});

test("a link and find reach turns that are not loaded", async ({ app, user }) => {
  const { page, chat } = app;
  const { session } = await sessionWithHistory(user, 200, { outputBytes: 600 });
  const [{ item_id }] = (await user.get(`${session.path}/matches?q=Turn 30:`)).data;
  await app.goto(`sessions/${session.id}?item=${item_id}`);
  await expect(chat.locator("[data-marked]")).toContainText("Turn 30:");
  await expect(chat.getByText("Turn 30:")).toBeInViewport();
  await app.isSound("jump");
  await app.button("Go to the end").click();
  await expect(chat.getByText(LAST_WORDS)).toBeInViewport();

  if (app.phone) await app.choose("Session menu", "Find in conversation");
  else await page.keyboard.press("Control+f");
  const field = page.getByRole("searchbox", { name: "Find in conversation" });
  const count = page.getByRole("search").getByRole("status");
  await expect(field).toBeFocused();
  await busyAtFirst(page, /\/matches\?/);
  await field.fill(RARE_WORD.toUpperCase());
  await expect(count).toHaveText("1 of 1");
  await expect.poll(() => page.evaluate(markedText)).toMatch(`${RARE_WORD} in `);

  await field.fill("turn 2");
  await expect(count).toHaveText("12 of 12");
  await field.press("Enter");
  await expect.poll(() => page.evaluate(markedText)).toMatch("Turn 2 in Turn 29:");
  await app.button("Next match").click();
  await app.button("Next match").click();
  await expect(count).toHaveText("1 of 12");
  await expect.poll(() => page.evaluate(markedText)).toMatch("Turn 2 in Turn 2:");
  await field.fill("not ok -");
  await expect.poll(() => page.evaluate(markedText)).toMatch("not ok - in ");
  await app.isSound("find");
  await field.press("Escape");
  expect(await page.evaluate(() => CSS.highlights.size)).toBe(0);
  if (app.phone) return;

  await app.button("Go to the end").click();
  await switchTo(app, "Trajectory");
  const ledger = page.getByRole("log", { name: "Trajectory" });
  await expect(ledger.getByText("Turn 200:")).toBeInViewport();
  await app.button("Size by duration").click();
  await page.getByRole("slider", { name: "Minimap" }).click({ position: { x: 300, y: 20 } });
  await expect(ledger.locator("[aria-current=true]")).toBeInViewport();
  await expect(ledger.getByText("Turn 200:")).toBeHidden();
  await app.isSound("trajectory-long");
});
