// Terminal output to measure with.
import { times } from "./bench";

const WORDS = "request worker cache of compiled /src/main.c in 12ms finished a warning".split(" ");

export const words = (seed, count) =>
  times(count, (i) => WORDS[(seed * 7 + i * i) % WORDS.length]).join(" ");

const logLine = (n) =>
  `\x1b[2m12:00:${10 + (n % 50)}\x1b[0m \x1b[1;3${1 + (n % 6)}mINFO\x1b[0m ${words(n, 4 + (n % 12))}`;

function repaintedRow(frame, row) {
  const spans = times(
    5,
    (i) => `\x1b[38;5;${(frame + row + i) % 256}m${words(frame + row + i, 2)} `,
  );
  return `\x1b[${row + 1};1H│ ${spans.join("")}\x1b[0m\x1b[K`;
}

export const colouredLog = (bytes, lineEnd) =>
  Buffer.alloc(bytes, times(1000, (n) => logLine(n) + lineEnd).join(""));

export const repaints = (bytes) =>
  Buffer.alloc(bytes, times(2000, (n) => repaintedRow(Math.floor(n / 40), n % 40)).join(""));
