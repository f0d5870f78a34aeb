import { longSession, oldSessions } from "./support/history";
import { expect, test } from "./support/test";

test("5,000 turns open at their end, and older pages arrive without a jump", async ({
  app,
  world,
  user,
}) => {
  const { page, chat } = app;
  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/items\?.*cursor=/, (route) => held.then(() => route.continue()));

  await app.open(await longSession(world.instance, user, 5000));
  await expect(chat.getByText("Answer 5000")).toBeInViewport();

  const topPrompt = chat.getByText("Question 4971");
  await expect(async () => {
    await chat.evaluate((scroller) => scroller.scrollTo(0, 0));
    await expect(topPrompt).toBeInViewport({ timeout: 500 });
    expect(await chat.evaluate((scroller) => scroller.scrollTop)).toBe(0);
  }).toPass();
  const before = await topPrompt.boundingBox();
  release();
  await expect(chat.getByText("Answer 4970")).toBeVisible();
  await expect
    .poll(async () => Math.abs((await topPrompt.boundingBox()).y - before.y))
    .toBeLessThan(2);

  await expect(async () => {
    await chat.evaluate((scroller) => scroller.scrollTo(0, 0));
    await expect(chat.getByText("Question 4881")).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });
  expect(await chat.locator(".item").count()).toBeLessThan(60);

  await app.button("Go to the end").click();
  await expect(chat.getByText("Answer 5000")).toBeInViewport();
});

test("the list pages through old sessions, and weighs under 150 kB until it is usable", async ({
  app,
  world,
  user,
}) => {
  await oldSessions(world.instance, user, 70);
  await app.goto();
  await expect(app.list.getByRole("listitem")).toHaveCount(50);

  const bytes = await app.page.evaluate(() => {
    const loaded = performance.getEntriesByType("resource");
    const list = loaded.find(({ name }) => name.includes("/sessions?"));
    const before = loaded.filter(({ startTime }) => startTime < list.startTime);
    return before.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  });
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(150_000);

  await app.button("Show older sessions").click();
  await expect(app.list.getByRole("listitem").last()).toContainText("Old 70");
  await expect(app.button("Show older sessions")).toBeHidden();
});
