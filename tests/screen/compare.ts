import { expect } from "@playwright/test";
import { describeViewer } from "./describe";
import { feed, probe } from "./probe";
import { Viewer } from "./viewer";

const CUTS_PER_PART = 2;

// Without a browser xterm.js has no theme, and so reports no colours.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are escape sequences
const withoutColors = (replies) => replies.replace(/\x1b\].*?\x1b\\/g, "");

function cutPart(part, random) {
  const offsets = random.some(CUTS_PER_PART, CUTS_PER_PART, () => random.int(0, part.bytes.length));
  return { ...part, cuts: offsets.sort((a, b) => a - b) };
}

function commandsFor({ cols, rows, bytes, cuts }, index) {
  return [
    `${index === 0 ? "new" : "resize"} ${cols} ${rows}`,
    ...cuts.flatMap((cut, at) => [feed(bytes.subarray(cuts[at - 1] ?? 0, cut)), "snapshot"]),
    feed(bytes.subarray(cuts.at(-1))),
    "describe",
    "snapshot",
    "replies",
  ];
}

function expectSame(actual, expected, label) {
  // Each call of expect() is a recorded step, which is too slow for thousands.
  if (actual !== expected) expect(actual, label).toBe(expected);
}

function checkSession({ name, parts }, answers) {
  const present = new Viewer(parts[0].cols, parts[0].rows);
  for (const [index, { cols, rows, bytes, cuts }] of parts.entries()) {
    const label = `${name}, part ${index} at ${cols}x${rows}`;
    const snapshots = answers.splice(0, cuts.length);
    const [model, lastSnapshot, replies] = answers.splice(0, 3);

    present.resize(cols, rows);
    const expected = describeViewer(present.write(bytes));
    expectSame(String(model), expected, `${label}: the model`);
    expectSame(withoutColors(String(replies)), present.replies, `${label}: the replies`);

    const latest = new Viewer(cols, rows).write(lastSnapshot);
    expectSame(describeViewer(latest), expected, `${label}: the snapshot`);
    expectSame(latest.replies, "", `${label}: queries in the snapshot`);

    for (const [at, cut] of cuts.entries()) {
      // In one write: xterm.js 6.0 loses a character that is split after a 0x80 byte.
      const late = new Viewer(cols, rows).write(
        Buffer.concat([snapshots[at], bytes.subarray(cut)]),
      );
      expectSame(describeViewer(late), expected, `${label}: a viewer who came at byte ${cut}`);
    }
  }
}

/**
 * A session is parts of output, each with its size. After each part the model, a viewer who was
 * always there, and viewers who came at random bytes must be in the same state.
 */
export function expectAgreement(sessions, random) {
  const cut = sessions.map(({ name, parts }) => ({
    name,
    parts: parts.map((part) => cutPart(part, random)),
  }));
  const answers = probe(cut.flatMap(({ parts }) => parts.flatMap(commandsFor)));
  for (const session of cut) checkSession(session, answers);
  expect(answers).toEqual([]);
}
