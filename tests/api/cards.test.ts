import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { calls, callsInTurn, exportFor, promptsSent, says } from "../support/claude";
import { png } from "../support/png";
import { expect, gate, test } from "../support/world";

test("a local image is served whole, and nothing else is", async ({ world }) => {
  const [user, other] = await world.users("ada", "other");
  const picture = png(900, 900);
  user.write("project/a b.dat", picture);
  user.write("project/drawing.png", '<svg xmlns="http://www.w3.org/2000/svg"/>');
  user.write("project/empty.png", "");
  user.write("project/huge.png", picture);
  other.write("private.png", picture);
  fs.truncateSync(`${user.folder}/huge.png`, 21 * 1024 * 1024);
  execFileSync("mkfifo", [`${user.folder}/pipe.png`]);
  const session = await user.start({ kind: "shell" });
  const get = (path) => user.fetch("GET", `${session.path}/image?${new URLSearchParams({ path })}`);

  for (const path of ["a b.dat", "~/project/a b.dat", `${user.folder}/../project/a b.dat`]) {
    const reply = await get(path);
    expect(reply.headers.get("content-type")).toBe("image/png");
    expect(Buffer.from(await reply.arrayBuffer()).equals(picture)).toBe(true);
  }
  const refusals = {
    "drawing.png": /is not a PNG/,
    "empty.png": /is not a PNG/,
    "huge.png": /larger than 20 MiB/,
    "pipe.png": /Could not read/,
    "missing.png": /No such file/,
    [`${other.home}/private.png`]: /Permission denied/,
  };
  for (const [path, cause] of Object.entries(refusals)) {
    expect((await (await get(path)).json()).detail).toMatch(cause);
  }
});

test("a failed turn is retried once, and a link's prompt stays plain", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  const link = await user.post(`${session.path}/links`, { access: "drive" });
  world.model.script({ when: "touch ran", status: 500 });
  await world.client(link.token).post(`${session.path}/prompts`, { text: "!touch ran @a.txt" });
  const failure = await session.item("turn_end", ({ data }) => data.outcome === "failed");

  const retry = (item) => user.fetch("POST", `/items/${item.id}/retry`);
  const replies = await Promise.all([retry(failure), retry(failure)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  const done = await session.item("turn_end", ({ data }) => data.outcome === "done");

  const [first, ...later] = promptsSent(world.model).map((text) => text.trim());
  expect(later).toEqual([first]);
  expect(fs.existsSync(`${user.folder}/ran`)).toBe(false);
  expect((await retry(done)).status).toBe(409);
});

test("a team member's messages are no prompts, and its card follows its runs", async ({
  world,
}) => {
  const user = await world.user();
  const secondRun = gate();
  exportFor(user, "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1");
  world.model.script(
    calls("hire", "Agent", { description: "Audit", prompt: "check the cart", name: "mate" }),
    calls("check the cart", "SendMessage", { to: "team-lead", message: "A bug!", summary: "Bug" }),
    says("call_check_the_cart", "First report."),
    ...callsInTurn("once more", [["SendMessage", { to: "mate", message: "dig", summary: "Dig" }]]),
    says("\ndig\n", secondRun, "Second report."),
  );
  const session = await user.start({ permission_mode: "bypassPermissions", prompt: "hire" });
  const card = (matches) => session.item("tool", ({ data }) => data.member && matches(data));

  await card(({ status, reports }) => status === "done" && reports?.[0] === "First report.");
  await session.item("notice", ({ text }) => text === "Team member mate says: A bug!");
  await session.send("once more");
  await card(({ status, reports }) => status === "running" && reports);
  secondRun.open();
  await card(({ status, reports }) => status === "done" && reports[1] === "Second report.");

  await session.status("idle");
  expect(session.outline.filter((line) => line.startsWith("prompt"))).toEqual([
    "prompt: hire",
    "prompt: once more",
  ]);
  expect(session.row.stats).toMatchObject({ agents_running: 0, agents_total: 1 });
});
