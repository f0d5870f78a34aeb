import * as fs from "node:fs";
import { join } from "node:path";
import { processesOf, promptsSent, runs, says } from "../support/claude";
import { expect, gate, test } from "../support/world";

async function pidsOf(instance, name) {
  return (await instance.parts()).filter((part) => part.name === name).map((part) => part.pid);
}

/** Keeps the conductor away for as long as `meanwhile` runs, by stopping who would restart it. */
async function withoutConductor(instance, meanwhile) {
  const { supervisor } = await instance.status();
  const [conductor] = await pidsOf(instance, "conductor");
  process.kill(supervisor.pid, "SIGSTOP");
  try {
    process.kill(conductor, "SIGKILL");
    await meanwhile();
  } finally {
    process.kill(supervisor.pid, "SIGCONT");
  }
  await instance.healthy();
}

/** The logo above the prompt moves, and the dot beside a waiting tool call blinks. */
const steady = (screen) => screen.slice(screen.indexOf("❯ go")).replace(/^● /gm, "  ");

const FAULTS = {
  "cterm restart": (instance) => instance.run("restart"),
  "kill -9 of the workers": async (instance) => {
    for (const pid of (await pidsOf(instance, "worker")).slice(1)) process.kill(pid, "SIGKILL");
    await instance.kill("worker");
  },
  ...Object.fromEntries(
    ["redis", "conductor", "engine", "postgres", "nginx"].map((part) => [
      `kill -9 of ${part}`,
      (instance) => instance.kill(part),
    ]),
  ),
};

for (const [name, strike] of Object.entries(FAULTS)) {
  test(`${name} leaves the same process, the same screen and an answerable card`, async ({
    world,
  }) => {
    const user = await world.user();
    world.model.script(runs("go", "touch made"), says("call_go", "Made it."));
    const session = await user.start({ prompt: "go" });
    const ask = await session.openAsk();
    const waiting = await session.send("afterwards");
    const screen = await session.screenShows(/Do you want to proceed\?[\s\S]*to cancel/);
    const claude = processesOf(session, "claude");

    await strike(world.instance);

    expect(processesOf(session, "claude")).toEqual(claude);
    expect(steady(await session.screen())).toBe(steady(screen));
    expect(await user.get(session.path)).toMatchObject({ status: "needs_you", open_asks: 1 });
    await session.answer(ask, "allow");
    await session.turnOf(waiting);
    expect(fs.existsSync(join(user.folder, "made"))).toBe(true);
    expect(await session.screen()).toContain("Made it.");
    expect(session.outline).toEqual([
      "prompt: go",
      "tool: Bash touch made",
      "ask: allow",
      "answer: Made it.",
      "turn_end: done",
      "prompt: afterwards",
      "answer: ok",
      "turn_end: done",
    ]);
  });
}

test("what happens while no conductor runs is caught up with", async ({ world }) => {
  const user = await world.user();
  const pause = gate();
  world.model.script(
    {
      when: "go",
      blocks: [{ text: ["Before\n", pause, "during"] }, ...runs("go", "touch made").blocks],
    },
    says("call_go", "After"),
  );
  const session = await user.start({ prompt: "go" });
  const streamed = await session.item("answer");

  await withoutConductor(world.instance, async () => {
    pause.open();
    await session.screenShows("Do you want to proceed?");
    await session.send("sent meanwhile");
  });
  const ask = await session.openAsk();
  await withoutConductor(world.instance, () => session.answer(ask, "allow"));

  await session.item("turn_end", (end) => end.turn === 2);
  expect(session.items[1]).toMatchObject({ id: streamed.id, text: "Before\nduring" });
  expect(session.outline.slice(2, 7)).toEqual([
    "tool: Bash touch made",
    "ask: allow",
    "answer: After",
    "turn_end: done",
    "prompt: sent meanwhile",
  ]);
});

test("a turn that is stopped before any output while no conductor runs still ends", async ({
  world,
}) => {
  const user = await world.user();
  world.model.script({ when: "go", blocks: () => gate() });
  const session = await user.start({ prompt: "go" });
  await world.model.request("go");
  await session.status("working");

  await withoutConductor(world.instance, async () => {
    await session.type("\u001b");
    await session.screenShows(/─\n❯\sgo/);
  });

  await session.status("idle");
  expect(session.outline.at(-1)).toBe("turn_end: interrupted");
});

test("prompts go once each and in order while parts die as they are typed", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.status("idle");
  const victims = ["conductor", "engine", "conductor", "conductor", "engine", "conductor"];
  const texts = victims.map(
    (_, index) => `prompt ${index}\n${"some filler text ".repeat(index * 60)}end`,
  );

  for (const [index, text] of texts.entries()) {
    const [pid] = await pidsOf(world.instance, victims[index]);
    const prompt = await session.send(text);
    await session.until(() => session.prompts.get(prompt.id)?.rev > 1);
    if (index === 3) await session.screenShows(/end$/m);
    process.kill(pid, "SIGKILL");
    await session.turnOf(prompt);
    await world.instance.healthy();
  }

  expect(promptsSent(world.model)).toEqual(texts);
});

test("a prompt that falls due while no conductor runs resumes its session, once", async ({
  world,
}) => {
  const user = await world.user();
  const session = await user.start();
  await session.close();
  const prompt = await session.send("due", { send_at: "2999-01-01T00:00:00Z" });

  await withoutConductor(world.instance, () =>
    world.instance.sql(`UPDATE prompts SET send_at = now() WHERE id = '${prompt.id}'`),
  );
  await world.instance.kill("conductor");

  await session.turnOf(prompt);
  await session.turn("next");
  expect(promptsSent(world.model)).toEqual(["due", "next"]);
});

test("a killed bridge is started again", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  await session.turn("one");
  const isBridge = (pid) => {
    const program =
      fs.existsSync(`/proc/${pid}/comm`) && fs.readFileSync(`/proc/${pid}/comm`, "utf8");
    return (
      program === "cterm-bridge\n" && fs.statSync(`/proc/${pid}`).uid === fs.statSync(user.home).uid
    );
  };
  const bridges = fs.readdirSync("/proc").filter((entry) => /^\d+$/.test(entry) && isBridge(entry));
  expect(bridges).toHaveLength(1);

  process.kill(Number(bridges[0]), "SIGKILL");

  expect((await session.turn("two")).data.outcome).toBe("done");
});

test("sessions that a dead keeper took with it are resumable, prompts and all", async ({
  world,
}) => {
  const user = await world.user();
  world.model.script(runs("go", "touch made"));
  const session = await user.start({ prompt: "go" });
  await session.openAsk();
  const waiting = await session.send("still waiting");

  await world.instance.kill("keeper");

  expect(await session.status("ended")).toMatchObject({ end_reason: "lost", open_asks: 0 });
  expect(session.outline.slice(2)).toEqual([
    "ask: withdrawn",
    "turn_end: interrupted",
    "notice: The session ended before this turn had finished",
  ]);
  await user.post(`${session.path}/resume`);
  await session.turnOf(waiting);
  expect(fs.existsSync(join(user.folder, "made"))).toBe(false);
});

test("transfers that wait for a host are limited for each user, and others go on", async ({
  world,
}) => {
  const [user, other] = await world.users("ada", "bob");
  const [session, otherSession] = [await user.start(), await other.start()];
  const { id } = await user.post(`${session.path}/uploads`, { name: "notes", folder: true });
  const put = async (index) =>
    (await user.fetch("PUT", `/uploads/${id}/content?path=${index}`, "text")).status;
  const statuses = [];
  let transfers = Promise.resolve([]);

  await withoutConductor(world.instance, async () => {
    transfers = Promise.all(
      Array.from({ length: 12 }, async (_, index) => statuses.push(await put(index))),
    );
    await expect.poll(() => statuses.length).toBeGreaterThanOrEqual(4);
    await other.get(`${otherSession.path}/matches?q=word`);
  });

  await transfers;
  expect([...new Set(statuses)]).toEqual([429, 204]);
  expect(await put(12)).toBe(204);
});
