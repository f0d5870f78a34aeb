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
  await page.route(/items\?.*cursor=/, async (route) => {
    const response = await route.fetch();
    await held;
    await route.fulfill({ response });
  });

  await app.open(await longSession(world.instance, user, 5000));
  await expect(chat.getByText("Answer 5000")).toBeInViewport();

  // Rows shrink at the end: the browser clamps the offset, and the list then corrects it as well.
  const gapAtEnd = await chat.evaluate(async (scroller) => {
    const filler = scroller.firstElementChild.appendChild(document.createElement("div"));
    for (let frame = 0; frame < 12; frame++) {
      filler.style.height = frame < 6 ? "100px" : "0";
      if (frame === 6) scroller.scrollTop -= 100;
      await new Promise(requestAnimationFrame);
    }
    return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  });
  expect(gapAtEnd).toBeLessThan(2);

  // The page arrives while the reader glides up to the top, past rows that were never measured.
  await page.exposeFunction("release", release);
  await chat.evaluate(async (scroller) => {
    for (let top = 60; top >= 0; top--) {
      scroller.scrollTo(0, top);
      await new Promise(requestAnimationFrame);
      if (top === 55) window.release();
    }
  });
  await expect(chat.getByText("Answer 4970")).toBeVisible();
  const topRow = chat.locator(".item", { hasText: "Question 4971" });
  const { y: top } = await chat.boundingBox();
  await expect.poll(async () => Math.abs((await topRow.boundingBox()).y - top)).toBeLessThan(2);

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

/** In the page: goes to an edge, and reports how far a row there moves while its page comes in. */
async function turnPage(scroller, { edge, heightMax }) {
  const frames = async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  };
  scroller.scrollTo(0, edge);
  await frames(6);
  const { top } = scroller.getBoundingClientRect();
  const row = [...scroller.querySelectorAll("[data-item]")].find(
    (each) => each.getBoundingClientRect().top > top + 100,
  );
  const before = row.getBoundingClientRect().top;
  const room = () =>
    edge ? scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight : scroller.scrollTop;
  while (room() < 1200) await frames(1);
  await frames(3);
  // Past this height, the far end goes once the list is at rest.
  while (scroller.scrollHeight > heightMax) await frames(1);
  await frames(3);
  const turn = Number(row.textContent.match(/\d+/)[0]);
  return { turn, moved: row.getBoundingClientRect().top - before };
}

test("paging far up and down again drops the far end, and never moves the text @desktop", async ({
  app,
  world,
  user,
}) => {
  await app.open(await longSession(world.instance, user, 5000));
  await expect(app.chat.getByText("Answer 5000")).toBeInViewport();
  // Ten pages are kept at most.
  const heightMax = (await app.chat.evaluate((scroller) => scroller.scrollHeight)) * 10.5;
  const pages = [];
  for (const edge of [...Array(12).fill(0), ...Array(4).fill(1e9)]) {
    pages.push(await app.chat.evaluate(turnPage, { edge, heightMax }));
  }

  expect(pages.filter(({ moved }) => Math.abs(moved) > 2)).toEqual([]);
  expect(pages[11].turn).toBeLessThan(4650);
  expect(pages[12].turn).toBeLessThan(4900);
  expect(pages[15].turn).toBeGreaterThan(pages[12].turn + 50);
  expect(await app.chat.locator(".item").count()).toBeLessThan(60);
});
