import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { Random } from "../support/random";
import { expectAgreement } from "./compare";

const SIZE = { cols: 100, rows: 30 };
const PARTS = 16;
const folder =
  process.env.SCREEN_RECORDINGS ?? fileURLToPath(new URL("../recordings/screen", import.meta.url));

/** Parts start at an ESC, so none starts inside a character. */
function split(bytes, random) {
  const starts = random
    .some(PARTS, PARTS, () => bytes.lastIndexOf("\x1b", random.int(0, bytes.length - 1)))
    .filter((start) => start > 0)
    .sort((a, b) => a - b);
  return [0, ...starts].map((start, index) => bytes.subarray(start, starts[index]));
}

for (const name of readdirSync(folder).filter((file) => file.endsWith(".pty"))) {
  test(`a viewer who comes at any byte of ${name} sees what the first one sees`, () => {
    const random = new Random(name);
    const recording = readFileSync(resolve(folder, name));
    expect(recording.length).toBeGreaterThan(1000);

    const steady = split(recording, random).map((bytes) => ({ ...SIZE, bytes }));
    const resized = split(recording, random).map((bytes, index) => ({
      cols: SIZE.cols + 2 * index,
      rows: random.int(20, 40),
      bytes,
    }));
    const sessions = [
      { name: "steady", parts: steady },
      { name: "resized", parts: resized },
    ];
    expectAgreement(sessions, random);
  });
}
