import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { pidsOf, test } from "./supervisor-fixtures";

test("the app is served under a sub-path, with strict headers", async ({ create }) => {
  const instance = await create();
  instance.copyBuild();
  const root = join(instance.build, "share/static");
  fs.mkdirSync(join(root, "assets"), { recursive: true });
  fs.writeFileSync(join(root, "assets/a.js"), "plain");
  fs.writeFileSync(join(root, "assets/a.js.gz"), gzipSync("packed"));
  await instance.up("--url", "https://example.com/tools/cterm/");
  expect(instance.setupLink).toContain("https://example.com/tools/cterm/setup#");

  for (const base of [instance.url, `${instance.url}/tools/cterm`]) {
    const page = await fetch(`${base}/sessions/1`);
    expect(await page.text()).toContain('<base href="/tools/cterm/">');
    expect(Object.fromEntries(page.headers)).toMatchObject({
      "cache-control": "no-cache",
      "content-security-policy": expect.stringContaining("default-src 'none'; script-src 'self';"),
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      server: "nginx",
    });
    const asset = await fetch(`${base}/assets/a.js`);
    expect(await asset.text()).toBe("packed");
    expect(asset.headers.get("cache-control")).toContain("immutable");
    const missing = await fetch(`${base}/assets/b.js`);
    expect([missing.status, missing.headers.get("cache-control")]).toEqual([404, null]);
    const document = await fetch(`${base}/api/v1/openapi.json`);
    expect([document.status, document.headers.get("content-encoding")]).toEqual([200, "gzip"]);
  }
});

test("nginx's own refusals are problem documents, and one worker is enough", async ({ create }) => {
  const instance = await create();
  await instance.up();
  const health = `${instance.url}/api/v1/health`;
  const expectProblem = async (reply: Response, status: number, code: string) => {
    expect(reply.headers.get("content-type")).toBe("application/problem+json");
    expect([reply.status, await reply.json()]).toMatchObject([status, { status, code }]);
  };

  const body = Buffer.alloc(16 * 1024 * 1024 + 1);
  await expectProblem(await fetch(health, { method: "POST", body }), 413, "too_large");
  await expectProblem(await fetch(`${health}?${"a".repeat(9000)}`), 414, "too_large");
  await expectProblem(await fetch(`${health}%00`), 400, "malformed");

  const workers = await pidsOf(instance, "worker");
  process.kill((await instance.status()).supervisor.pid, "SIGKILL");
  process.kill(workers[0], "SIGKILL");
  await expect.poll(() => pidsOf(instance, "worker")).toEqual([null, workers[1]]);
  for (let turn = 0; turn < 4; turn++) expect((await fetch(health)).status).toBe(200);

  process.kill(workers[1], "SIGKILL");
  await expect.poll(() => pidsOf(instance, "worker")).toEqual([null, null]);
  await expectProblem(await fetch(health), 503, "unavailable");
});
