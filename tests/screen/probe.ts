import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

const program = resolve(process.env.CTERM_BUILD ?? "../build", "tests/screen-probe");

export const feed = (bytes) => `feed ${Buffer.from(bytes).toString("base64")}`;

/** Runs the commands that probe.c lists, and returns the answers in order. */
export function probe(commands) {
  const input = `${commands.join("\n")}\n`;
  const output = execFileSync(program, { input, encoding: "utf8", maxBuffer: 2 ** 29 });
  return output
    .split("\n")
    .slice(0, -1)
    .map((line) => Buffer.from(line, "base64"));
}
