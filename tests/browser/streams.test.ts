import { gate } from "../support/model.mjs";
import { App } from "./support/app";
import { expect, test } from "./support/test";

// Android has no shared workers.
test("ten tabs share one stream, and each sees streamed text once", { tag: "@desktop" }, async ({
  app,
  context,
  network,
  user,
  world: { model },
}) => {
  const rest = gate();
  model.script({ when: "Begin", blocks: [{ text: ["One.\n\n", rest, "Two.\n\nThree.\n"] }] });
  const session = await user.start({ prompt: "Begin" });
  const shell = await user.start({ kind: "shell" });
  await app.open(shell);

  const tabs: App[] = [];
  while (tabs.length < 9) {
    const tab = new App(await context.newPage(), app.url, false);
    await tab.open(session);
    await expect(tab.chat).toContainText("One.");
    tabs.push(tab);
  }
  rest.open();
  for (const { chat } of tabs) {
    await expect(chat.locator(".markdown p")).toHaveText(["One.", "Two.", "Three."]);
  }
  await app.page.bringToFront();
  await app.runInTerminal("echo tab$((5+5))");
  await expect(app.screen).toContainText("tab10");
  expect(network.streams.size).toBe(1);
});

// The test cannot move a shared worker's clock.
test("a stream that stalled while the phone slept catches up on return", { tag: "@phone" }, async ({
  app,
  network,
  user,
  world: { model },
}) => {
  const { page, chat } = app;
  const rest = gate();
  model.script({ when: "Begin", blocks: [{ text: ["One.\n\n", rest, "Two.\n"] }] });
  const session = await user.start({ prompt: "Begin" });
  await page.clock.install();
  await app.open(session);
  await expect(chat).toContainText("One.");
  await expect.poll(() => network.requests.join()).toContain(`session_id=${session.id}`);

  network.stall();
  rest.open();
  const status = async () => (await user.get(`/sessions/${session.id}`)).status;
  await expect.poll(status).toBe("idle");
  await expect(chat).not.toContainText("Two.");
  await page.clock.setSystemTime(Date.now() + 60_000);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(chat.locator(".markdown p")).toHaveText(["One.", "Two."]);

  // With the tab in front, the missing pings give it away.
  network.stall();
  await app.send("Again");
  await model.request("Again");
  await page.clock.fastForward(40_000);
  await expect(chat.locator(".markdown p")).toHaveText(["One.", "Two.", "ok"]);
});

test("a member reads without controls, and losing access offline leaves the rest working", async ({
  app,
  network,
  user,
  world,
}) => {
  const owner = await world.user("owner");
  const project = await owner.post("/projects", { name: "Shop", folder: owner.folder });
  const membership = `/projects/${project.id}/members/${user.id}`;
  await owner.put(membership);
  const touch = { tool: "Bash", id: "toolu_touch", input: { command: "touch file" } };
  world.model.script({ when: "Begin", blocks: [touch] });
  await app.open(await owner.start({ project_id: project.id, prompt: "Begin" }));

  await expect(app.ask("Claude wants to run a command")).toContainText(
    "Waiting for the session’s owner",
  );
  for (const control of ["Allow", "Stop", "Terminal", "Send"])
    await expect(app.button(control)).toBeHidden();
  await app.isSound("member");

  network.cut();
  await expect(app.page.getByText("Connection lost")).toBeVisible();
  await owner.delete(membership);
  network.heal();
  await expect(app.page.getByText("This session can’t be opened")).toBeVisible();
  await expect(app.page.getByText("Connection lost")).toBeHidden();
  await app.button("Go to the list").click();
  await user.startShell({ name: "My own" });
  await expect(app.list.getByRole("listitem")).toHaveText([/My own/]);
});
