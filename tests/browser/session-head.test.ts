import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/test";

test("the head switches models around background work, and its panels list and edit", async ({
  app,
  user,
  world: { model },
}) => {
  const { page, phone } = app;
  const file_path = join(user.folder, "a.txt");
  const memory = join(user.folder, "CLAUDE.md");
  user.write("project/CLAUDE.md", "# Shop\r\n\nRun the tests first.\r\n");
  const settings = {
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" },
    permissions: { allow: ["Bash"] },
  };
  user.write(".claude/settings.json", JSON.stringify(settings));
  const serve = "echo Listening on 3000; sleep 600";
  const steps = [
    ["ToolSearch", { query: "select:TaskCreate,TaskUpdate" }],
    ["TaskCreate", { subject: "Find the fault", description: "In the cart" }],
    ["TaskCreate", { subject: "Test mixed orders", description: "In the cart" }],
    ["Read", { file_path }],
    ["Edit", { file_path, old_string: "one", new_string: "1" }],
    ["TaskUpdate", { taskId: "1", status: "completed" }],
    ["Agent", { description: "Review the cart", prompt: "Look it over" }],
    ["Bash", { command: serve, description: "Serve the shop", run_in_background: true }],
  ];
  model.script(
    ...steps.map(([tool, input], index) => ({
      when: index === 0 ? "Fix the total" : `step_${index - 1}_`,
      blocks: [{ tool, id: `step_${index}_`, input }],
    })),
  );
  const session = await user.start({ name: "The cart's total", permission_mode: "acceptEdits" });
  const panel = page.locator(".side-panel");
  const openFacts = (chip: RegExp) =>
    phone ? app.choose("Session menu", "Model, mode and usage") : app.button(chip).click();
  await app.goto(`sessions/${session.id}/index?tab=tasks`);
  await expect(panel).toContainText("to-do list");

  await session.send("Fix the total");
  await expect(panel).toContainText("Task progress 1/2");
  await panel.getByRole("tab", { name: "Agents" }).click();
  await expect(panel).toContainText("Review the cart");
  await panel.getByRole("tab", { name: "Calls" }).click();
  await expect(panel).toContainText("running in background · Listening on 3000");
  await app.isSound("index");
  await panel.getByRole("tab", { name: "Files" }).click();
  await panel.getByRole("link", { name: "a.txt edited, read" }).click();
  const edit = await session.item("tool", ({ data }) => data.tool === "Edit");
  await expect(page).toHaveURL(new RegExp(`item=${edit.id}`));

  await session.until(() => !session.row.stats.agents_running && session.row.status === "idle");
  await openFacts(/^Running shells/);
  await expect(page.getByRole("dialog")).toContainText("Serve the shop");
  await page.keyboard.press("Escape");
  await openFacts(/^Model and effort/);
  await app.button("Sonnet").click();
  await expect(app.button("Stop it and switch")).toBeVisible();
  await app.isSound("pending");
  await app.button("Stop it and switch").click();
  await expect(phone ? page.getByRole("dialog") : app.head).toContainText(/Sonnet \d/);
  await page.keyboard.press("Escape");
  await openFacts(/^Permissions/);
  await app.button(/^Bypass permissions/).click();
  await app.button("Use this mode").click();
  await session.until(() => session.row.permission_mode === "bypassPermissions");
  await app.isSound("modes");
  await page.keyboard.press("Escape");
  await openFacts(/^Context/);
  await app.button("Clear").click();
  await app.button("Clear conversation").click();
  await session.item("notice", ({ data }) => data.topic === "cleared");

  await app.choose("Session menu", "Memory");
  await panel.getByRole("link", { name: /CLAUDE.md/ }).click();
  await page.getByLabel("Text of the file").fill("# Shop\n\nMine\n");
  fs.appendFileSync(memory, "Theirs\r\n");
  await app.button("Save").click();
  await expect(page.getByLabel("Text on disk")).toHaveValue(/Theirs/);
  await app.isSound("memory");
  await app.button("Replace it with mine").click();
  await expect.poll(() => fs.readFileSync(memory, "utf8")).toBe("# Shop\r\n\nMine\r\n");
  await app.choose("Session menu", "History");
  await expect(panel.getByRole("link", { name: /Fix the total/ })).toBeVisible();
  await app.choose("Session menu", "Setup");
  await expect(panel).toContainText("--model=sonnet");
  await app.isSound("setup");
});

test("the banner resumes the ticked sessions, and leaves the rest ended", async ({
  app,
  user,
  world,
}) => {
  const [wanted, left] = await Promise.all(
    ["Dev server", "Old logs"].map((name) => user.startShell({ name })),
  );
  await app.goto();
  await world.instance.kill("keeper");
  const banner = app.page.getByRole("region", { name: "Sessions to resume" });
  await expect(banner).toContainText("2 sessions ended");
  await app.button("Choose which to resume").click();
  await banner.getByLabel("Old logs").uncheck();
  await app.isSound("resume");
  await app.button("Resume 1").click();

  await expect(banner).toBeHidden();
  await wanted.status("idle");
  expect(await user.get(left.path)).toMatchObject({ status: "ended", resume_offer: null });
});
