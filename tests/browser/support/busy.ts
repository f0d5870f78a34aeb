import type { Page } from "@playwright/test";

/** Answers the first matching request as a busy server does, and counts how many overlap. */
export async function busyAtFirst(page: Page, path: RegExp) {
  const seen = { requests: 0, mostAtOnce: 0 };
  let open = 0;
  await page.route(path, async (route) => {
    if (seen.requests++ === 0)
      return route.fulfill({ status: 429, headers: { "Retry-After": "1" }, json: {} });
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++open);
    const response = await route.fetch().catch(() => undefined);
    open--;
    await (response ? route.fulfill({ response }) : route.abort());
  });
  return seen;
}
