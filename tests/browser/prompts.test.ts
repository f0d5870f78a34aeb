import { gate } from "../support/model.mjs";
import { expect, test } from "./support/test";

const sentTexts = (model) =>
  model.requests.flatMap((request) => request.texts).map((text) => text.trim());

test("a draft and the queue survive a reload, and the queue goes in order", async ({
  app,
  user,
  network,
  world: { model },
}) => {
  model.script({ when: "Begin", blocks: [{ text: ["Busy.\n", gate()] }] });
  await app.open(await user.start({ prompt: "Begin" }));
  await expect(app.chat).toContainText("Busy.");

  for (const text of ["First", "Regret", "Second"]) await app.send(text);
  await app.box.fill("候補");
  await app.box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await app.box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await app.page.reload();
  await expect(app.box).toHaveValue("候補");
  await expect(app.queue.getByRole("listitem")).toHaveText(["First", "Regret", "Second"]);
  await app.isSound("queue");

  async function moveToBox() {
    await app.queue.getByRole("listitem").nth(1).getByLabel("More for this prompt").click();
    await app.page.getByRole("menuitem", { name: "Move to the prompt box" }).click();
  }
  const onePrompt = /v1\/prompts\/[^/]+$/;
  const refusal = { status: 409, json: { detail: "It is being sent" } };
  await app.page.route(onePrompt, (route) => route.fulfill(refusal), { times: 1 });
  await moveToBox();
  await expect(app.queue).toContainText("It is being sent");
  await expect(app.box).toHaveValue("候補");

  network.cutBeforeReply(onePrompt);
  await moveToBox();
  await expect(app.page.getByText("Connection lost")).toBeVisible();
  network.heal();
  await expect(app.queue.getByRole("listitem")).toHaveText(["First", "Second"]);
  await expect(app.box).toHaveValue("候補\n\nRegret");
  await app.box.fill("");
  await app.box.press("Control+Enter");
  await model.request("Second");
  await expect(app.queue).toBeHidden();
  await expect(app.chat.locator(".prompt")).toHaveText(["Begin", "First", "Second"]);
  expect(sentTexts(model)).toEqual(["Begin", "[Request interrupted by user]", "First", "Second"]);
});

test("a link that drops before the reply gives one turn, and no text is lost", async ({
  app,
  user,
  network,
  world: { model },
}) => {
  model.script({ when: "Only once", blocks: [{ text: "Heard you." }] });
  const session = await user.start();
  await app.open(session);
  await app.hasStatus("Idle");

  network.cutBeforeReply(/\/prompts$/);
  await app.send("Only once");
  await expect(app.page.getByText("Connection lost")).toBeVisible();
  await model.request("Only once");
  await app.send("Written offline");
  await expect(app.queue).toContainText("Waiting for the connection");
  await app.isSound("offline");

  // The tab that wrote them is gone by the time that the link is back.
  await app.page.goto("about:blank");
  network.heal();
  await app.open(session);
  await model.request("Written offline");
  await expect(app.chat.locator(".markdown")).toHaveText(["Heard you.", "ok"]);
  await expect(app.chat.locator(".prompt")).toHaveText(["Only once", "Written offline"]);
  await expect(app.queue).toBeHidden();
  expect(sentTexts(model)).toEqual(["Only once", "Written offline"]);

  await app.send("x".repeat(200_001));
  await expect(app.queue).toContainText(/200,?000/);
  await app.button("Move to the prompt box").click();
  expect(await app.box.inputValue()).toHaveLength(200_001);
});
