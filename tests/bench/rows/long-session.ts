import { LAST_WORDS, RARE_WORD } from "../../support/history.mjs";
import { appendTurns, sessionWithHistory } from "../../support/trajectory";
import { expect, interleave, row } from "../bench";

const TURNS = Number(process.env.CTERM_TEST_TURNS ?? 5000);
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
const PHONE_LINK = { offline: false, latency: 150, downloadThroughput: 2e5, uploadThroughput: 2e5 };

async function timeGet(user, path: string, expected: string) {
  const began = performance.now();
  const text = await (await user.fetch("GET", path)).text();
  const ms = performance.now() - began;
  expect(text).toContain(expected);
  return ms;
}

/** In the page: resolves with its clock in the first frame that has these words in sight. */
function whenInSight(words: string) {
  const isInSight = (paragraph) => {
    const { top, bottom } = paragraph.getBoundingClientRect();
    const list = paragraph.closest("[role=log]").getBoundingClientRect();
    const isShown = getComputedStyle(paragraph).visibility === "visible";
    return isShown && top >= list.top && bottom <= list.bottom + 1;
  };
  return new Promise((resolve) => {
    const check = () => {
      const all = [...document.querySelectorAll("[role=log] p")];
      const found = all.some((each) => each.textContent.includes(words) && isInSight(each));
      return found ? resolve(performance.now()) : requestAnimationFrame(check);
    };
    check();
  });
}

async function openPage(browser, world, user, options) {
  const page = await (await browser.newContext(options)).newPage();
  await world.signInPage(page, user);
  await page.addInitScript(`window.whenInSight = ${whenInSight};
    window.opened = whenInSight(${JSON.stringify(LAST_WORDS)});`);
  return page;
}

async function timeOpening(page, url: string) {
  await page.goto("about:blank");
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(() => window.opened);
}

/** Goes to the address as a link inside the app does. */
async function timeJump(page, url: string, item: string) {
  await timeOpening(page, url);
  return page.evaluate(
    async ([query, words]) => {
      const began = performance.now();
      history.pushState(null, "", location.pathname + query);
      dispatchEvent(new PopStateEvent("popstate"));
      return (await window.whenInSight(words)) - began;
    },
    [`?item=${item}`, RARE_WORD],
  );
}

row("a long session", async ({ instance, world, user, browser, report }) => {
  const { session, ms, bytes } = await sessionWithHistory(user, TURNS);
  const name = `${TURNS.toLocaleString("en")} turns`;
  const tell = (work, value, unit = "ms") => report({ work: `${name}: ${work}`, value, unit });
  await tell(`import of ${Math.round(bytes / 1e6)} MB`, ms / 1000, "s");

  const get = (path, expected) => timeGet(user, session.path + path, expected);
  const lastPage = () => get("/items?limit=60", LAST_WORDS);
  const [hit] = (await user.get(`${session.path}/matches?q=${RARE_WORD}`)).data;
  const api = await interleave({
    "find a rare word": () => get(`/matches?q=${RARE_WORD}`, '"total" : 1,'),
    "find a common word": () => get("/matches?q=timeout", "item_id"),
    "find a word that is not ASCII": () => get("/matches?q=größe", '"total" : 0,'),
    "the trajectory's last page": () => get("/steps?limit=150", `Turn ${TURNS}:`),
    "search the trajectory": () => get(`/steps?q=${RARE_WORD}`, hit.item_id),
  });

  const url = `${user.url}${session.path}`;
  const desktop = await openPage(browser, world, user, {});
  const jump = await interleave({ cterm: () => timeJump(desktop, url, hit.item_id) });
  await desktop.close();

  const phone = await openPage(browser, world, user, PHONE);
  await timeOpening(phone, url);
  const devtools = await phone.context().newCDPSession(phone);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", PHONE_LINK);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const opening = await interleave({ cterm: () => timeOpening(phone, url) });
  await phone.close();

  const pages = await interleave({
    "last page, after an append": async (round) => {
      await appendTurns(user, session, 1, { seed: 100 + round });
      return lastPage();
    },
    "last page, cold": async () => {
      await instance.kill("postgres");
      return lastPage();
    },
  });

  for (const [work, value] of Object.entries(pages)) await tell(work, value);
  await tell("from a hit to its message, on screen", jump.cterm);
  await tell("last message on the phone profile", opening.cterm);
  for (const [work, value] of Object.entries(api)) await tell(work, value);
});
