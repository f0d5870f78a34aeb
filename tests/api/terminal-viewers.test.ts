import * as fs from "node:fs";
import { join } from "node:path";
import { runScript, TerminalViewer } from "../support/terminal";
import { expect, test } from "../support/world";

/** A scrolling log, and then a full-screen program that redraws until 1 MB is written. */
function busyOutput() {
  const words = ["日本語", "e\u0301", "😀", "plain", "한글", "│"];
  const looks = ["0", "1;31", "2", "3;38;5;208", "4;48;2;10;20;30", "22;24;39"];
  const piece = (count) => `\x1b[${looks[count % 6]}m${words[(count * 7 + (count >> 3)) % 6]} `;
  let text = "";
  for (let line = 0; line < 300; line++)
    text += `${piece(line)}${piece(line + 1)}\x1b[m${line}\r\n`;
  text += "\x1b[?1049h\x1b[?2004h\x1b[?1h\x1b[?1002h";
  for (let count = 0; text.length < 1_000_000; count++) {
    text += `\x1b[${((count * 11) % 40) + 1};${((count * 37) % 119) + 1}H${piece(count)}${count}`;
    if (count % 97 === 0) text += "\x1b[K";
  }
  return Buffer.from(text);
}

test("a late viewer sees what one who was always there sees", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const output = busyOutput();
  // Parts below the window keep the early viewer on raw output. They end in mid-sequence.
  const partBytes = 24_001;
  ada.write("output", output);
  const early = await TerminalViewer.attach(shell);
  await runScript(
    shell,
    `stty -opost -echo; printf ready
     while read; do dd bs=${partBytes} count=1 status=none <&3; done 3< ~/output`,
  );
  await early.shows(/^ready$/);

  const start = early.offset;
  const viewers = [];
  for (let sent = 0; sent < output.length; sent += partBytes) {
    if (sent % (partBytes * 12) === partBytes) viewers.push(await TerminalViewer.attach(shell));
    await early.type("\r");
    await early.poll(() => early.offset).toBe(start + Math.min(sent + partBytes, output.length));
  }
  viewers.push(await TerminalViewer.attach(shell));

  expect(early.framesOf("snapshot")).toHaveLength(1);
  expect(early.appearance()).toMatchObject({ type: "alternate", normal: { length: 301 } });
  for (const late of viewers) {
    await late.poll(() => late.offset).toBe(early.offset);
    expect(late.appearance()).toEqual(early.appearance());
  }
  expect(await shell.screen()).toBe(early.screen());
});

test("a query gets one answer, however many viewers attach and reload", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const viewers = [await TerminalViewer.attach(shell), await TerminalViewer.attach(shell)];
  await runScript(
    shell,
    `stty -icanon -echo; printf 'asked\\033[c\\033[6n'
     read -rd . typed; echo " got \${typed//$'\\033'/^}"`,
  );
  await shell.screenShows("asked");

  // A browser's terminal would answer any query that a snapshot held.
  const answers = [];
  for (const viewer of viewers) {
    await viewer.shows("asked");
    viewer.terminal.onData((answer) => answers.push(answer));
    await viewer.renew(true);
    await viewer.poll(() => viewer.framesOf("snapshot")).toHaveLength(2);
  }
  await viewers[0].type(".");

  await viewers[1].shows(/^asked got \^\[\?[\d;]+c\^\[1;6R\n/);
  expect(answers).toEqual([]);
});

test("a watcher follows the driver's size, and can neither type nor resize", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const link = await ada.post(`${shell.path}/links`, { access: "watch" });
  const guest = world.client(link.token);
  const watcher = await TerminalViewer.attach(shell, guest);
  await ada.put(`${shell.path}/size`, { cols: 160, rows: 50 });

  expect(watcher.lease.can_type).toBe(false);
  const refused = { status: 403 };
  await expect(watcher.type("echo intruder\r")).rejects.toMatchObject(refused);
  const phoneSize = { cols: 40, rows: 20 };
  await expect(guest.put(`${shell.path}/size`, phoneSize)).rejects.toMatchObject(refused);
  await shell.type("stty size\r");

  await watcher.shows("50 160");
  expect(watcher.terminal).toMatchObject({ cols: 160, rows: 50 });
  expect(watcher.screen()).not.toContain("intruder");
});

test("keys arrive once and in order, however their requests do", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const viewer = await TerminalViewer.attach(shell);
  await runScript(shell, 'echo ready; read -r line; echo "<$line>"');
  await viewer.shows("ready");

  // A phone's keyboard corrects a word with Backspace, which takes a whole character.
  const keys = [..."café", "\x7f", ..."e au lait", "\r"];
  const send = (index) => viewer.keys(index + 1, keys[index]);
  for (const index of [2, 1, 1, 4, 0, 0, 3, 2]) await send(index);
  const backwards = [...keys.keys()].reverse();
  await Promise.all([...backwards, ...backwards].map(send));

  await viewer.shows("<cafe au lait>");
  const tooFar = { status: 409, detail: expect.stringContaining(`waits for ${keys.length + 1}`) };
  await expect(viewer.keys(1000, "x")).rejects.toMatchObject(tooFar);
  await viewer.detach();
  await expect(viewer.keys(keys.length + 1, "x")).rejects.toMatchObject({ status: 404 });
});

test("binary keys are typed byte for byte", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const viewer = await TerminalViewer.attach(shell);
  await runScript(shell, "stty raw -echo; printf ready; head -c 5 | od -An -tx1");
  await viewer.shows("ready");

  await expect(viewer.keys(1, "€", { binary: true })).rejects.toMatchObject({ field: "text" });
  await viewer.type("\0\x80\xff", { binary: true });
  await viewer.type("\xff");

  await viewer.shows("00 80 ff c3 bf");
});

test("a stalled viewer slows neither the program nor Ctrl-C, and then catches up", async ({
  world,
}) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const viewer = await TerminalViewer.attach(shell);
  viewer.pause();
  await runScript(shell, "seq 1000000; touch ~/flooded; seq 1000001 inf");
  await expect.poll(() => fs.existsSync(join(ada.home, "flooded"))).toBe(true);

  await viewer.type("\x03");
  const screen = await shell.screenShows(/\$$/);
  const received = Buffer.concat(viewer.frames.map((frame) => frame.data));
  expect(received.length).toBeLessThanOrEqual(64 * 1024);

  await viewer.resume();
  await viewer.poll(() => viewer.screen()).toBe(screen);
  await viewer.poll(() => viewer.lines().length).toBe(10_000 + viewer.terminal.rows);
});

test("a flood in one terminal leaves another one usable", async ({ world }) => {
  const ada = await world.user();
  const [loud, calm] = [await ada.startShell(), await ada.startShell()];
  const [flooded, typist] = [await TerminalViewer.attach(loud), await TerminalViewer.attach(calm)];
  await loud.type("yes\r");
  await flooded.poll(() => flooded.offset).toBeGreaterThan(1_000_000);

  for (const key of "echo $((6 * 7))\r") await typist.type(key);

  await typist.shows(/^42$/m);
  expect(typist.framesOf("snapshot")).toHaveLength(1);
});

test("input that a program does not read is kept, up to a limit", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  await runScript(
    shell,
    "stty raw -echo; mkfifo ~/go; printf 'ready '; cat ~/go; head -c 2000001 | tr -d x",
  );
  await shell.screenShows("ready");
  const paste = "x".repeat(250_000);
  for (let count = 0; count < 8; count++) await shell.type(paste);

  const full = { status: 429, detail: expect.stringContaining("not reading its input") };
  await expect(shell.type(paste)).rejects.toMatchObject(full);
  await shell.type("!");
  await fs.promises.writeFile(join(ada.home, "go"), "");

  await shell.screenShows(/^ready !/);
});

test("a viewer gets a program's last output, and is then closed", async ({ world }) => {
  const ada = await world.user();
  const shell = await ada.startShell();
  const viewer = await TerminalViewer.attach(shell);
  viewer.pause();

  await viewer.type("exec seq 50000\r");

  await viewer.poll(() => viewer.frames.at(-1)).toMatchObject({ type: "closed", reason: "ended" });
  await viewer.shows(/49999\n50000$/);
});
