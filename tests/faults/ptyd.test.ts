import * as fs from "node:fs";
import { processesOf, runScript, startStubbornChildren, TerminalViewer } from "../support/terminal";
import { expect, test } from "../support/world";

const FAULTS = {
  "kill -9 of the engine": (instance) => instance.kill("engine"),
  "kill -9 of Redis": (instance) => instance.kill("redis"),
  "cterm restart": (instance) => instance.run("restart"),
};

/** Repeats a call that meets a part which is still coming up, as a client would. */
const patiently = (call) => expect(call).toPass({ intervals: [50], timeout: 20_000 });

async function pidOf(instance, name) {
  return (await instance.parts()).find((part) => part.name === name).pid;
}

/** The size of the numbers below `count`, each on a line that ends in CR LF. */
function bytesOfNumberLines(count) {
  let bytes = count * 3;
  for (let power = 10; power < count; power *= 10) bytes += count - power;
  return bytes;
}

for (const [fault, cause] of Object.entries(FAULTS)) {
  test(`${fault} keeps the process, the screen and the viewer`, async ({ world }) => {
    const ada = await world.user();
    const shell = await ada.startShell();
    await ada.put(`${shell.path}/size`, { cols: 90, rows: 30 });
    const viewer = await TerminalViewer.attach(shell);
    await runScript(
      shell,
      `seq 500; stty -icanon -echo; printf '\\033[?1049h\\033[H\\033[1;32m日本\\033[6n'
       read -rN 7 first; printf ' typing'
       read -rd . rest; echo " \${first#?}|$rest"`,
    );
    await viewer.shows("日本");
    await viewer.keys(1, "a");
    const once = { "idempotency-key": "one" };
    await ada.post(`${shell.path}/input`, { text: "b" }, once);
    await viewer.shows("typing");
    const before = { looks: viewer.appearance(), processes: processesOf(ada) };
    const keeper = await pidOf(world.instance, "keeper");

    await cause(world.instance);

    await viewer.poll(() => viewer.framesOf("snapshot").length).toBeGreaterThan(1);
    await viewer.poll(() => viewer.appearance()).toEqual(before.looks);
    expect(processesOf(ada)).toEqual(before.processes);
    expect(await pidOf(world.instance, "keeper")).toBe(keeper);
    // Neither a repeated call nor the replayed query types anything.
    await patiently(() => viewer.keys(1, "a"));
    await patiently(() => ada.post(`${shell.path}/input`, { text: "b" }, once));
    await patiently(() => viewer.keys(2, "c."));
    await viewer.shows("日本 typing [1;5Ra|bc\n");

    await shell.type("exit\r");
    await shell.status("ended");
  });
}

test("engines that are killed in a flood lose no byte", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const viewer = await TerminalViewer.attach(shell);
  await runScript(
    shell,
    `stty -echo; echo ready; read
     for ((line = 0; ; line += 50000)); do
       seq $line $((line + 49999))
       [ -e ~/enough ] && break
     done
     printf done; read`,
  );
  await viewer.shows(/^ready$/);
  const start = viewer.offset;
  await viewer.type("\r");

  for (let kills = 0; kills < 4; kills++) {
    const { offset } = viewer;
    await viewer.poll(() => viewer.offset).toBeGreaterThan(offset + 200_000);
    await world.instance.kill("engine");
  }
  ada.write("enough", "");

  await viewer.shows(/^done$/m);
  const count = Number(viewer.screen().match(/(\d+)\ndone$/)[1]) + 1;
  expect(viewer.offset).toBe(start + bytesOfNumberLines(count) + "done".length);
  const kept = 10_000 + viewer.terminal.rows - 1;
  const lastLines = Array.from({ length: kept }, (_, index) => `${count - kept + index}`);
  await viewer.poll(() => viewer.lines()).toEqual([...lastLines, "done"]);
});

test("a restart runs the keeper and engine that are now installed", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const programOf = async (name) => `/proc/${await pidOf(world.instance, name)}/exe`;
  for (const name of ["keeper", "engine"]) {
    const path = fs.readlinkSync(await programOf(name));
    expect(path).toContain(world.instance.home);
    fs.copyFileSync(path, `${path}.new`);
    fs.renameSync(`${path}.new`, path);
    expect(fs.readlinkSync(await programOf(name))).toMatch(/\(deleted\)$/);
  }

  await world.instance.run("restart");

  for (const name of ["keeper", "engine"]) {
    expect(fs.readlinkSync(await programOf(name))).toMatch(new RegExp(`/cterm-${name}$`));
  }
  await shell.type("echo $((6 * 7))\r");
  await shell.screenShows(/^42$/m);
});

test("a killed keeper leaves no process behind", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  await startStubbornChildren(shell);
  const engine = await pidOf(world.instance, "engine");

  await world.instance.kill("keeper");

  await shell.status("ended");
  await expect.poll(() => processesOf(ada)).toEqual([]);
  await expect.poll(() => fs.existsSync(`/proc/${engine}/exe`)).toBe(false);
});

test("a killed reaper ends its own session, and no other", async ({ world }) => {
  const [ada, bob] = await world.users("ada", "bob");
  const [doomed, spared] = [await ada.startShell(), await bob.startShell()];
  const [{ pid }] = processesOf(ada);
  const reaper = Number(fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/PPid:\t(\d+)/)[1]);
  await startStubbornChildren(doomed);

  process.kill(reaper, "SIGKILL");

  await doomed.status("ended");
  await expect.poll(() => processesOf(ada)).toEqual([]);
  await spared.type("echo $((6 * 7))\r");
  await spared.screenShows(/^42$/m);
});
