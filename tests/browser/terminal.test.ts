import { expect, test } from "./support/test";

test("a shell takes keys, outlives a reload and a dropped link, and its queries get one answer", async ({
  app,
  network,
}) => {
  const { page, screen } = app;
  await app.goto();
  await app.button("New shell").click();
  await app.button("Open shell").click();
  await expect(screen).toContainText("$");

  await app.runInTerminal("printf '\\e[38;2;255;0;0m%s\\e[0m\\n' red$((1+1))");
  await expect(screen.getByText("red2")).toHaveCSS("color", "rgb(255, 0, 0)");
  await page.reload();
  await expect(screen).toContainText("red2");

  network.cutBeforeReply(/\/terminal\/keys$/);
  await app.runInTerminal("echo once$((2+2))");
  await expect(page.getByText("Connection lost")).toBeVisible();
  network.heal();
  await expect(screen).toContainText("once4");
  await expect(page.getByText("Connection lost")).toBeHidden();

  await app.runInTerminal(
    "clear; printf '\\e[c\\e[6n\\e[?25$p\\e]11;?\\a'; echo asked$((3+3)); cat -v",
  );
  await expect(screen).toContainText("asked6");
  await app.runInTerminal("end");
  await expect(screen).toContainText(/end.*end/);
  // Each answer shows twice: as the terminal echoes it, and as cat prints it.
  const text = (await screen.innerText()).replaceAll("\n", "");
  for (const answer of [/\[\?[\d;]+c/g, /\d+R/g]) expect(text.match(answer)).toHaveLength(2);

  if (app.phone) await app.button("Ctrl").tap();
  await page.keyboard.press(app.phone ? "c" : "Control+c");
  await expect(screen).toContainText("^C");
  await app.isSound("shell");
  await app.runInTerminal("exit");
  await app.hasStatus("Ended");
});

// A desktop fits the terminal as it opens.
test("watching from a phone leaves the size alone, and Fit takes it", { tag: "@phone" }, async ({
  app,
  user,
}) => {
  const shell = await user.startShell();
  const cols = async () => (await user.get(`/sessions/${shell.id}/screen`)).cols;
  await user.put(`/sessions/${shell.id}/size`, { cols: 160, rows: 50 });

  await app.open(shell);
  await expect(app.screen).toContainText("$");
  await expect(app.button("Fit to this screen")).toBeVisible();
  await app.isSound("watching");
  expect(await cols()).toBe(160);

  await app.button("Fit to this screen").tap();
  await expect.poll(cols).toBeLessThan(60);
  await expect(app.button("Fit to this screen")).toBeHidden();
});
