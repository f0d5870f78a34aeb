// Compares the screen model's speed with @xterm/headless's: `node screen/bench.mjs [FILE...]`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import unicode11 from "@xterm/addon-unicode11";
import headless from "@xterm/headless";

const BYTES = 20_000_000;
const READ_BYTES = 4096;
const RUNS = 5;
const WORDS = "request worker cache of compiled /src/main.c in 12ms finished a warning".split(" ");
const bench = join(process.env.CTERM_BUILD ?? "../build", "tests/screen-bench");

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const words = (seed, count) =>
  times(count, (i) => WORDS[(seed * 7 + i * i) % WORDS.length]).join(" ");

const logLine = (n) =>
  `\x1b[2m12:00:${10 + (n % 50)}\x1b[0m \x1b[1;3${1 + (n % 6)}mINFO\x1b[0m ${words(n, 4 + (n % 12))}\r\n`;

const repaintedRow = (frame, row) => {
  const spans = times(
    5,
    (i) => `\x1b[38;5;${(frame + row + i) % 256}m${words(frame + row + i, 2)} `,
  );
  return `\x1b[${row + 1};1H│ ${spans.join("")}\x1b[0m\x1b[K`;
};

const inputs = {
  log: Buffer.from(times(1000, logLine).join("")),
  repaints: Buffer.from(times(2000, (n) => repaintedRow(Math.floor(n / 40), n % 40)).join("")),
};
for (const file of process.argv.slice(2)) inputs[basename(file)] = readFileSync(file);

async function xtermMs(bytes) {
  const options = { cols: 120, rows: 40, scrollback: 10_000, allowProposedApi: true };
  const terminal = new headless.Terminal({ ...options, logLevel: "off" });
  terminal.loadAddon(new unicode11.Unicode11Addon());
  terminal.unicode.activeVersion = "11";

  const start = process.cpuUsage();
  for (let at = 0; at < bytes.length; at += READ_BYTES) {
    terminal.write(bytes.subarray(at, at + READ_BYTES));
  }
  await new Promise((done) => terminal.write("", done));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const folder = mkdtempSync(join(tmpdir(), "screen-bench-"));
const results = {};
for (const [name, unit] of Object.entries(inputs)) {
  const bytes = Buffer.alloc(BYTES, unit);
  const file = join(folder, "input");
  writeFileSync(file, bytes);

  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    runs.push({ ...JSON.parse(execFileSync(bench, [file])), xtermMs: await xtermMs(bytes) });
  }
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
  results[name] = {
    "model MB/s": Math.round(BYTES / 1000 / median("feedMs")),
    "xterm MB/s": Math.round(BYTES / 1000 / median("xtermMs")),
    "heap KiB": Math.round(median("heapBytes") / 1024),
    "snapshot ms": Number(median("snapshotMs").toFixed(2)),
    "resize ms": Number(median("resizeMs").toFixed(2)),
  };
}
rmSync(folder, { recursive: true });
console.table(results);
