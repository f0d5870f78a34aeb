import { gate } from "../support/model.mjs";
import { expect, test } from "./support/test";

test("a session is stopped, renamed, closed and resumed from its head", async ({
  app,
  user,
  world: { model },
}) => {
  const { page } = app;
  model.script({ when: "Begin", blocks: [{ text: ["This never ends.\n", gate()] }] });
  await app.open(await user.start({ prompt: "Begin" }));
  await expect(app.chat).toContainText("This never ends.");
  await app.button("Stop").click();
  await expect(app.chat.locator(".turn-line")).toContainText("Stopped");
  await app.hasStatus("Idle");

  const name = "A very long name ".repeat(11).trim();
  await app.choose("Session menu", "Rename");
  await page.getByLabel("Session name").fill(name);
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle(`${name} · cterm`);

  if (app.phone) await app.choose("Session menu", "Close session");
  else await app.button("Close session").click();
  await app.hasStatus("Ended");
  if (app.phone) await page.setViewportSize({ width: 360, height: 400 });
  await expect(app.box).toBeInViewport({ ratio: 1 });
  await app.isSound("ended");

  await app.button("Resume").click();
  await app.hasStatus("Idle");
  await app.send("Carry on");
  const { body } = await model.request("Carry on");
  expect(JSON.stringify(body.messages)).toContain("Begin");
});

test("the session that needs you goes to the top, and the others hold still", async ({
  app,
  user,
  world: { model },
}) => {
  const proceed = gate();
  const touch = { tool: "Bash", id: "toolu_touch", input: { command: "touch file" } };
  model.script({ when: "Begin", blocks: [{ text: ["Soon.\n", proceed] }, touch] });
  await user.start({ name: "Oldest", prompt: "Begin" });
  for (const name of ["Middle", "Newest"]) await user.start({ kind: "shell", name });
  await app.goto();
  const rows = app.list.getByRole("listitem");
  await expect(rows).toHaveText([/Newest/, /Middle/, /Oldest.*Working/]);

  proceed.open();
  await expect(rows).toHaveText([/Oldest.*Needs you/, /Newest/, /Middle/]);
  await expect(app.page).toHaveTitle("(1) cterm");
  await rows.first().click();
  await app.button("Allow").click();
  await app.hasStatus("Idle");
  await app.page.goBack();
  await expect(rows).toHaveText([/Newest/, /Middle/, /Oldest.*Idle/]);
});

test("the dialog names a missing folder, and warns once about bypassing permissions", async ({
  app,
}) => {
  const { page } = app;
  await app.goto("?new=claude");
  await page.getByLabel("Folder", { exact: true }).fill("~/nowhere");
  await app.button("Start session").click();
  await expect(page.getByRole("alert")).toContainText("nowhere");

  const mode = page.getByLabel("Permissions", { exact: true });
  await mode.selectOption("Bypass permissions");
  await page
    .getByRole("dialog", { name: /Bypass/ })
    .getByText("Cancel")
    .click();
  await expect(mode).toHaveValue("default");
  await mode.selectOption("Bypass permissions");
  await app.button("Use this mode").click();
  await expect(mode).toHaveValue("bypassPermissions");

  await page.reload();
  await mode.selectOption("Bypass permissions");
  await expect(mode).toHaveValue("bypassPermissions");
});

test("new sessions take the last choices but for bypassing, and N starts one at once @desktop", async ({
  app,
  user,
}) => {
  const { page } = app;
  const field = (name) => page.getByLabel(name, { exact: true });
  const openId = () => page.url().split("/sessions/")[1];
  await app.goto("?new=claude");
  await field("Folder").fill(user.folder);
  await field("Model").selectOption("Sonnet");
  await field("Effort").selectOption("Low");
  await field("Permissions").selectOption("Bypass permissions");
  await app.button("Use this mode").click();
  await app.button("Start session").click();
  await expect(app.head.locator(".status")).toBeVisible();
  const first = openId();

  await app.head.getByRole("heading").click();
  await page.keyboard.press("n");
  await expect.poll(openId).not.toBe(first);
  await app.hasStatus("Idle");
  expect(await user.get(`/sessions/${openId()}`)).toMatchObject({
    folder: user.folder,
    model: "sonnet",
    effort: "low",
    permission_mode: "default",
  });

  await app.goto("?new=claude");
  await expect(field("Model")).toHaveValue("sonnet");
  await expect(field("Permissions")).toHaveValue("default");
});
