import * as fs from "node:fs";
import { join } from "node:path";
import unicode11 from "@xterm/addon-unicode11";
import headless from "@xterm/headless";
import { interleave, median, row, run } from "../bench";
import { colouredLog, repaints } from "../output";

const BYTES = 20_000_000;
const READ_BYTES = 4096;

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

/** Reports the speed, and returns a reader of the model's other medians. */
async function compare({ kit, report }, name, bytes) {
  const file = join(kit, "input");
  fs.writeFileSync(file, bytes);
  const runs = [];
  const ms = await interleave({
    model: async () => {
      runs.push(JSON.parse((await run(join(kit, "bench-screen"), [file])).stdout));
      return runs.at(-1).feedMs;
    },
    xterm: () => xtermMs(bytes),
  });
  await report({
    work: `Screen model, ${name}`,
    value: BYTES / 1000 / ms.model,
    unit: "MB/s",
    peer: { name: "xterm.js", value: BYTES / 1000 / ms.xterm },
    target: { ratioMin: 3 },
  });
  return (key) => median(runs.map((figures) => figures[key]));
}

row("the screen model", async ({ kit, report }) => {
  await compare({ kit, report }, "full-screen repaints", repaints(BYTES));
  const log = await compare({ kit, report }, "coloured log", colouredLog(BYTES, "\r\n"));
  const work = "Screen with 10,000 lines";
  await report({ work: `${work}, heap`, value: log("heapBytes") / 1024, unit: "KiB" });
  await report({ work: `${work}, snapshot`, value: log("snapshotMs"), unit: "ms" });
  await report({ work: `${work}, resize to 60x40`, value: log("resizeMs"), unit: "ms" });
});
