import { existsSync } from "node:fs";
import { Instance } from "../support/instance";
import { gate, Model } from "../support/model.mjs";
import { furnishHome } from "../support/world";
import { App } from "./support/app";
import { expect, test } from "./support/test";

let instance: Instance;
let model: Model;

test.beforeEach(async () => {
  model = await Model.start();
  // Under a path, as behind another proxy.
  instance = await Instance.create();
  await instance.up("--url", `${instance.url}/tools/cterm`);
});

test.afterEach(async () => {
  model.close();
  await instance.stop();
});

test("from the set-up link to a file that Claude was allowed to make", async ({
  page,
  isMobile,
}) => {
  const app = new App(page, `${instance.url}/tools/cterm`, isMobile);
  const strays: string[] = [];
  page.on("request", (request) => request.url().startsWith(app.url) || strays.push(request.url()));

  await page.goto(instance.setupLink);
  await expect(page.getByText("Welcome to cterm")).toBeVisible();
  await app.isSound("setup");
  await app.signIn("grace", "correct horse", "Create account");

  await app.button("Start Claude").click();
  await app.button("New folder").click();
  await page.getByLabel("Name of the new folder").fill("shop");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Folder", { exact: true })).toHaveValue("~/shop");
  await app.button("Up one folder").click();
  await expect(app.button("shop")).toBeVisible();
  await app.isSound("new-session");
  await app.button("shop").click();
  const { home } = await (await page.request.get(`${app.url}/api/v1/me`)).json();
  furnishHome(home, model);
  await app.button("Start session").click();

  await expect(app.screen).toContainText("Yes, I trust this folder");
  await app.hasStatus("Needs you");
  await app.isSound("trust");
  await expect(async () => {
    await app.pressInTerminal("Down");
    await expect(app.screen).toContainText(/❯\s*(\d\.\s*)?Yes, I trust/, { timeout: 2000 });
  }).toPass();
  await app.pressInTerminal("Enter");
  await app.hasStatus("Idle");
  if (!isMobile) await page.keyboard.press("Control+j");
  await expect(app.screen).toBeHidden();

  const rest = gate();
  const input = { command: "touch made.txt", description: "Make the file" };
  model.script(
    {
      when: "Make a file",
      blocks: [
        { text: ["I will **make** it.\n\n", rest, "Here goes.\n"] },
        { tool: "Bash", id: "toolu_touch", input },
      ],
    },
    { when: "toolu_touch", blocks: [{ text: "The file is there." }] },
  );
  await app.send("Make a file");
  await expect(app.chat.locator("strong")).toHaveText("make");
  await app.hasStatus("Working");
  await expect(app.chat).not.toContainText("Here goes.");
  rest.open();

  const card = app.ask("Claude wants to run a command");
  await expect(card).toContainText("touch made.txt");
  expect(existsSync(`${home}/shop/made.txt`)).toBe(false);
  await card.getByRole("button", { name: "Allow", exact: true }).click();
  await expect(app.chat).toContainText("The file is there.");
  await expect(app.chat).toContainText("touch made.txt allowed");
  await expect(app.chat.getByText("Make a file", { exact: true })).toHaveCount(1);
  await app.hasStatus("Idle");
  expect(existsSync(`${home}/shop/made.txt`)).toBe(true);

  await app.button("Terminal").click();
  await expect(app.screen).toContainText("The file is there.");
  expect(strays).toEqual([]);
});
