import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { freePort } from "../support/instance";
import { isAlive, withDescendants } from "./supervisor-fixtures";

const DEMO = fileURLToPath(new URL("../demo/demo.sh", import.meta.url));

test("the demo plays a whole turn, and Ctrl-C removes it", async ({ request }) => {
  expect(process.env.CTERM_SANDBOX).toBeDefined();
  const address = `127.0.0.1:${await freePort()}`;
  const demo = spawn(DEMO, ["--listen", address], {
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  demo.stdout.on("data", (text) => {
    output += text;
  });
  const call = async (path: string, data?: object) => {
    const method = data ? "POST" : "GET";
    const reply = await request.fetch(`http://${address}/api/v1${path}`, { method, data });
    await expect(reply).toBeOK();
    return reply.json();
  };

  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/This is a demo.*Ctrl-C/s);
  await call("/sign-in", { name: "demo", password: output.match(/Password +(\S+)/)[1] });
  const session = `/sessions/${(await call("/sessions")).data[0].id}`;
  await call(`${session}/prompts`, { text: "Anything at all" });
  for (const _tool of ["Edit", "Bash"]) {
    await expect.poll(async () => (await call(`${session}/asks`)).data).toHaveLength(1);
    const [ask] = (await call(`${session}/asks`)).data;
    await call(`/asks/${ask.id}/answer`, { decision: "allow" });
  }
  const items = async () => JSON.stringify((await call(`${session}/items`)).data);
  await expect.poll(items).toMatch(/This is a demo.*ok {2}both: \$66.*The total is right now/);

  const processes = withDescendants([demo.pid]);
  process.kill(-demo.pid, "SIGINT");
  await once(demo, "exit");
  expect(processes.filter(isAlive)).toEqual([]);
  expect(readdirSync("/home")).not.toContain("demo");
});
