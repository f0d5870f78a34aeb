import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { expect } from "@playwright/test";
import unicode11 from "@xterm/addon-unicode11";
import headless from "@xterm/headless";

const RENEW_MS = 10_000;
/** Made anew each time, since Playwright uses up the list. */
const briskly = () => ({ intervals: [10, 20, 50] });

/** A viewer of a live terminal, as "Live terminals" in docs/api.md describes it. */
export class TerminalViewer {
  readonly terminal = new headless.Terminal({ allowProposedApi: true, scrollback: 10_000 });
  /** Every frame that has arrived, with its data decoded. */
  readonly frames = [];
  /** How much of the program's output is drawn. */
  offset = -1;
  lease;
  private readonly ids = { stream: randomUUID(), viewer: randomUUID() };
  private seq = 0;
  private isPaused = false;
  private drawing = Promise.resolve();
  private drawnFrame = 0;
  private readonly faults = [];

  private constructor(
    private readonly client,
    private readonly session,
  ) {
    this.terminal.loadAddon(new unicode11.Unicode11Addon());
    this.terminal.unicode.activeVersion = "11";
  }

  /** Resolves once the first snapshot is drawn. */
  static async attach(session, client = session.client) {
    const viewer = new TerminalViewer(client, session);
    const events = await client.events(`stream=${viewer.ids.stream}`);
    events.on("event", ({ type, data }) => {
      if (type === "terminal") viewer.take(data);
      else if (type === "hello" || type === "terminal.resync") viewer.renewQuietly(true);
    });
    const renewal = setInterval(() => viewer.renewQuietly(false), RENEW_MS).unref();
    events.on("change", () => events.ended && clearInterval(renewal));
    await viewer.renew();
    await viewer.poll(() => viewer.offset).toBeGreaterThanOrEqual(0);
    return viewer;
  }

  async renew(fresh = false) {
    this.lease = await this.client.post(`${this.session.path}/terminal`, { ...this.ids, fresh });
  }

  keys(seq, text, rest = {}) {
    return this.client.post("/terminal/keys", { ticket: this.lease.ticket, seq, text, ...rest });
  }

  type(text, rest = {}) {
    return this.keys(++this.seq, text, rest);
  }

  /** Stops acknowledging, as a viewer on a stalled connection does. */
  pause() {
    this.isPaused = true;
  }

  resume() {
    this.isPaused = false;
    return this.acknowledge();
  }

  detach() {
    return this.client.post("/terminal/detach", { ticket: this.lease.ticket });
  }

  /** Like `expect.poll`, and fails if output ever came with a gap or twice. */
  poll(read) {
    return expect.poll(async () => {
      await this.drawing;
      expect(this.faults).toEqual([]);
      return read();
    }, briskly());
  }

  shows(expected: string | RegExp) {
    return this.poll(() => this.screen()).toMatch(expected);
  }

  framesOf(type) {
    return this.frames.filter((frame) => frame.type === type);
  }

  /** The scrollback and the screen, as text. */
  lines() {
    const buffer = this.terminal.buffer.active;
    const text = (_, row) => buffer.getLine(row).translateToString().trimEnd();
    return Array.from({ length: buffer.length }, text);
  }

  screen() {
    return this.lines().slice(-this.terminal.rows).join("\n").trimEnd();
  }

  /** All that a user could tell apart: both buffers cell by cell, the cursor and the modes. */
  appearance() {
    const { buffer, modes, cols, rows } = this.terminal;
    const { type, cursorX, cursorY } = buffer.active;
    const cells = { normal: cellsOf(buffer.normal), alternate: cellsOf(buffer.alternate) };
    return { cols, rows, type, cursorX, cursorY, modes, ...cells };
  }

  /** A part may be restarting, and then another resync follows. */
  private renewQuietly(fresh) {
    this.renew(fresh).catch(() => {});
  }

  private take({ data = "", ...rest }) {
    const frame = { ...rest, data: Buffer.from(data, "base64") };
    const previous = this.frames.at(-1);
    if (frame.frame <= previous?.frame) this.faults.push(`Frame ${frame.frame} came again`);
    if (frame.type === "output" && frame.frame !== (previous?.frame ?? 0) + 1) {
      return this.renewQuietly(true);
    }
    this.frames.push(frame);
    if (frame.type !== "closed") this.drawing = this.drawing.then(() => this.draw(frame));
  }

  private async draw({ type, frame, offset, cols, rows, data }) {
    const write = (bytes) => new Promise((resolve) => this.terminal.write(bytes, resolve));
    if (type === "snapshot") {
      // A reset leaves the parser inside a half-read sequence.
      await write("\x18");
      this.terminal.reset();
      this.terminal.resize(cols, rows);
    } else if (offset !== this.offset) {
      this.faults.push(`Frame ${frame} starts at ${offset}, not ${this.offset}`);
    }
    await write(data);
    this.offset = type === "snapshot" ? offset : offset + data.length;
    this.drawnFrame = frame;
    if (!this.isPaused) this.acknowledge();
  }

  private acknowledge() {
    const body = { ticket: this.lease?.ticket, frame: this.drawnFrame };
    return this.client.post("/terminal/acks", body).catch(() => {});
  }
}

function cellsOf(buffer) {
  const describe = (cell) => {
    // Of an empty cell, only the background shows.
    if (!cell.getChars()) return ["", cell.getWidth(), cell.getBgColor()].join();
    const looks = [cell.isBold(), cell.isDim(), cell.isItalic(), cell.isUnderline()].map(Boolean);
    const colours = [cell.getFgColor(), cell.getBgColor()];
    return [cell.getChars(), cell.getWidth(), ...colours, ...looks.map(Number)].join();
  };
  return Array.from({ length: buffer.length }, (_, row) => {
    const line = buffer.getLine(row);
    return Array.from({ length: line.length }, (_, col) => describe(line.getCell(col))).join(" ");
  });
}

/** Puts a bash script in the user's home and runs it in the shell, on a clean screen. */
export async function runScript(shell, script: string) {
  const name = `${randomUUID()}.sh`;
  shell.client.write(name, `printf '\\033c'\n${script}\n`);
  await shell.type(`bash ~/${name}\r`);
}

/** The processes of the user's Unix account, but for cterm's own, as `{ pid, command }`. */
export function processesOf(user) {
  const { uid } = fs.statSync(user.home);
  const describe = (pid) => {
    try {
      if (fs.statSync(`/proc/${pid}`).uid !== uid) return [];
      const command = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
      return command.includes("cterm-bridge") ? [] : [{ pid: Number(pid), command }];
    } catch {
      return []; // it ended just now
    }
  };
  return fs
    .readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap(describe);
}

/** Starts children that escape in each usual way, and waits until they all run. */
export async function startStubbornChildren(shell) {
  await shell.type(
    "(setsid sleep 901 &); (trap '' HUP TERM; setsid sleep 902 &); nohup sleep 903 &>/dev/null &\r",
  );
  await shell.type("sleep 904 &\r");
  const sleepers = () => processesOf(shell.client).filter(({ command }) => /^sleep/.test(command));
  await expect.poll(sleepers, briskly()).toHaveLength(4);
  process.kill(sleepers().find(({ command }) => command === "sleep 904").pid, "SIGSTOP");
}
