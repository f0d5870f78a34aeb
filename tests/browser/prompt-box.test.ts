import * as fs from "node:fs";
import { promptsSent } from "../support/claude";
import { gate } from "../support/model.mjs";
import { PNG } from "../support/samples";
import { busyAtFirst } from "./support/busy";
import { expect, test } from "./support/test";

/** Hands the box a file as a paste or a drop would. */
function handOver(app, how: "paste" | "drop", name: string, content: string) {
  return app.box.evaluate(
    (box, { how, name, content }) => {
      const data = new DataTransfer();
      data.items.add(new File([content], name));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      box.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    { how, name, content },
  );
}

/** Only the browser itself can make a drop that holds a folder. */
async function dropFolder({ page, box }, folder: string) {
  const { x, y } = await box.boundingBox();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x, y: y - 200, data });
}

/** With a finger on a phone, and otherwise with the mouse. */
async function drag({ page, phone }, source, target) {
  const [from, to] = [await source.boundingBox(), await target.boundingBox()];
  const [x, startY, endY] = [from.x + 10, from.y + 10, to.y + 10];
  if (!phone) {
    await page.mouse.move(x, startY);
    await page.mouse.down();
    await page.mouse.move(x, endY, { steps: 4 });
    return page.mouse.up();
  }
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y: startY });
  for (const y of [(startY + endY) / 2, endY]) await touch("touchMove", { x, y });
  await touch("touchEnd");
}

test("a prompt is put together from a command, files and attachments", async ({
  app,
  user,
  network,
  world: { model },
}) => {
  const { page, box } = app;
  user.write(
    "project/.claude/commands/ship/notes.md",
    "---\ndescription: Draft the release notes\nargument-hint: [version]\n---\nNOTES for $ARGUMENTS",
  );
  user.write("project/docs/Price list.md", "PRICE-MARK");
  user.write("project/src/prices.ts", "");
  await user.start({ name: "Elsewhere" });
  const session = await user.start();
  await app.open(session);
  await app.hasStatus("Idle");
  const option = (name) => page.getByRole("option", { name });
  const press = (target) => (app.phone ? target.tap() : target.click());

  await box.pressSequentially("/");
  await expect(option(/^\/status/)).toContainText("In the terminal");
  await app.isSound("commands");
  await box.pressSequentially("not");
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await expect(box).toHaveValue("/not");
  await box.press("Enter");
  await expect(page.getByText("Arguments: [version]")).toBeVisible();
  await box.pressSequentially("2.0 @do");
  await press(option("docs/").first());
  await expect(option(/^Price list/)).toBeVisible();
  await expect(page.getByRole("option")).toHaveCount(2);
  await app.isSound("paths");
  await box.press("ArrowDown");
  await box.press("Tab");
  await expect(box).toHaveValue('/ship:notes 2.0 @"docs/Price list.md" ');

  const choose = async (item, files) => {
    const chooser = page.waitForEvent("filechooser");
    await (app.phone ? app.button("Attach").tap() : app.choose("Attach", item));
    await (await chooser).setFiles(files);
  };
  const chunks = await busyAtFirst(page, /\/content\?/);
  await choose("Files or images…", { name: "shot.png", mimeType: "image/png", buffer: PNG });
  await (app.phone
    ? dropFolder(app, `${user.folder}/.claude`)
    : choose("A folder…", `${user.folder}/.claude`));
  await expect(app.button("Remove .claude")).toBeVisible();
  await handOver(app, "paste", "pasted.txt", "PASTE-MARK");
  await handOver(app, "drop", "regret.txt", "REGRET-MARK");
  await expect(app.button("Remove regret.txt")).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(chunks.mostAtOnce).toBeLessThanOrEqual(2);
  await page.unrouteAll();
  await app.isSound("attachments");
  await page.reload();
  await app.button("Remove regret.txt").click();
  const uploads = `${user.home}/.cterm/sessions/${session.id}/uploads`;
  await expect.poll(() => fs.existsSync(`${uploads}/regret.txt`)).toBe(false);

  const long = Array.from({ length: 100_000 }, (_, line) => `line ${line}\n`).join("");
  network.cut();
  await handOver(app, "drop", "long.log", long);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Send").click();
  await expect(page.getByText("Goes as soon as the upload is done")).toBeVisible();
  await app.isSound("uploading");
  await (app.phone ? app.head.getByLabel(/^Back/) : app.list.getByText("Elsewhere")).click();
  await expect(page.getByText("Goes as soon as the upload is done")).toBeHidden();
  network.heal();

  const { tail } = await model.request("NOTES for 2.0");
  await app.open(session);
  for (const content of ["PRICE-MARK", "PASTE-MARK", PNG.toString("base64")])
    expect(tail).toContain(content);
  expect(fs.readFileSync(`${uploads}/long.log`, "utf8")).toBe(long);
  expect(fs.existsSync(`${uploads}/.claude/commands/ship/notes.md`)).toBe(true);
  await expect(box).toHaveValue("");
  await expect(app.button(/^Remove /)).toHaveCount(0);
  await expect(app.chat.locator(".markdown")).toHaveText(["ok"]);
  await expect(app.chat.getByRole("listitem").last()).toHaveText("long.log");
  await app.isSound("attached");
});

test("the queue is rearranged, and the send key is the user's choice", async ({
  app,
  user,
  world: { model },
}) => {
  const { page, box } = app;
  model.script(
    { when: "Begin", blocks: [{ text: ["Busy.\n", gate()] }] },
    { when: "Urgent", blocks: [{ text: [gate()] }] },
  );
  const other = await user.start({ name: "Billing" });
  const session = await user.start({ prompt: "Begin" });
  await app.goto();
  await app.choose(new RegExp(user.name), app.phone ? "The Send button only" : "Ctrl+Enter");
  await app.isSound("send-key");
  await app.open(session);
  await expect(app.chat).toContainText("Busy.");

  await app.send("One");
  await expect(box).toHaveValue("One\n");
  await box.press("Control+Enter");
  await expect(app.queue).toContainText("One");
  await session.until(() => [...session.prompts.values()].some(({ text }) => text === "One\n"));
  for (const text of ["Two", "Elsewhere"]) await session.send(text);
  const rows = app.queue.getByRole("listitem");
  const inRow = (text, label) => rows.filter({ hasText: text }).getByLabel(label);
  const choose = async (text, item) => {
    await inRow(text, "More for this prompt").click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  async function orderIs(...texts) {
    await expect(rows).toHaveText(texts);
    const stored = async () => (await user.get(`${session.path}/prompts?waiting=true`)).data;
    await expect.poll(async () => (await stored()).map(({ text }) => text.trim())).toEqual(texts);
  }

  await orderIs("One", "Two", "Elsewhere");
  await drag(app, inRow("Elsewhere", /^Reorder/), rows.first());
  await orderIs("Elsewhere", "One", "Two");
  await inRow("Elsewhere", /^Reorder/).focus();
  for (const _ of [1, 2]) await page.keyboard.press("ArrowDown");
  await orderIs("One", "Two", "Elsewhere");

  await choose("Elsewhere", "Move to another session");
  await app.isSound("move-prompt");
  await page.getByRole("dialog").getByText("Billing").click();
  await other.item("prompt", ({ text }) => text === "Elsewhere");
  await (app.phone ? choose("Two", "Edit prompt") : inRow("Two", "Edit prompt").click());
  await page.getByLabel("Text of the prompt").fill("Urgent");
  await app.isSound("edit-prompt");
  await app.button("Save").click();
  await orderIs("One", "Urgent");

  await choose("Urgent", "Stop Claude and send now");
  await model.request("Urgent");
  await session.until(() =>
    [...session.prompts.values()].some(
      ({ text, state }) => text === "Urgent" && state === "delivered",
    ),
  );
  await app.hasStatus("Working");
  await box.press("Control+.");
  await model.request("One");
  await expect(app.queue).toContainText("Stopped before Claude answered");
  await app.isSound("failed-prompt");
  await app.queue.getByRole("button", { name: "Retry" }).click();
  await expect(app.chat.locator(".prompt")).toHaveText(["Begin", "Urgent", "One", "Urgent"]);
  await expect.poll(() => promptsSent(model).at(-1)).toBe("Urgent");
  await expect(app.queue).toBeHidden();
});
