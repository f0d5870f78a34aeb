import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { LAST_WORDS, transcript } from "./history.mjs";

export async function stepsOf(session, query = "") {
  return (await session.client.get(`${session.path}/steps?limit=200&${query}`)).data;
}

export async function stepOf(session, matches, query = "") {
  await expect.poll(async () => (await stepsOf(session, query)).some(matches)).toBe(true);
  return (await stepsOf(session, query)).find(matches);
}

/** The file that Claude writes for the user's only session. */
export function transcriptPath(user) {
  const folder = join(user.home, ".claude/projects", user.folder.replace(/[^a-zA-Z0-9]/g, "-"));
  return join(
    folder,
    fs.readdirSync(folder).find((name) => name.endsWith(".jsonl")),
  );
}

/** Adds invented turns to a live session's transcript. Returns how long cterm took to read them. */
export async function appendTurns(user, session, turns: number, options = {}) {
  const text = transcript({ cwd: user.folder, turns, sessionId: randomUUID(), ...options });
  const newest = async () => (await user.get(`${session.path}/items?limit=1`)).data[0];
  const before = await newest();
  const began = performance.now();
  fs.appendFileSync(transcriptPath(user), text);
  const hasArrived = async () => {
    const { id, text } = await newest();
    return id !== before.id && text.endsWith(LAST_WORDS);
  };
  await expect.poll(hasArrived, { intervals: [50], timeout: 200_000 }).toBe(true);
  return { ms: performance.now() - began, bytes: Buffer.byteLength(text) };
}

/** A real session with one turn, and then this many invented ones. */
export async function sessionWithHistory(user, turns: number, options = {}) {
  const session = await user.start({ prompt: "Hello" });
  await session.item("turn_end");
  await session.status("idle");
  session.events.close();
  user.sessions.pop();
  return { session, ...(await appendTurns(user, session, turns, options)) };
}
