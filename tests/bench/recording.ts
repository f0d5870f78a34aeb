// Records one turn of the real Claude Code, and starts sessions in which clients/replay.c plays it.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { calls, processesOf } from "../support/claude";
import { TerminalViewer } from "../support/terminal";
import { expect, startSession, times } from "./bench";
import { words } from "./output";

/** The model sends 12 characters at a time, so this is about 60 tokens a second. */
const PIECE_MS = 50;
const REST_MS = 500;
const HOOKS = ["SessionStart", "UserPromptSubmit", "MessageDisplay", "PreToolUse", "PostToolUse"];
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** The replay puts the time in the place of STAMP. The transcript may overtake a last line. */
const answer = (seed) => ({
  text: `${times(6, (line) => `- ${words(seed + line, 14)} STAMP\n`).join("")}\nThat is all.`,
});

function scriptModel(model, user) {
  const read = calls("look", "Read", { file_path: join(user.folder, "a.txt") }).blocks[0];
  model.script(
    { when: "Look at a.txt", blocks: [answer(0), read], delay: PIECE_MS },
    { when: read.id, blocks: [answer(6)], delay: PIECE_MS },
  );
}

const linesOf = (path) => fs.readFileSync(path, "utf8").trim().split("\n");

function logHooks(user) {
  const command = `printf '%s %s\\n' "$(date +%s%3N)" "$(cat)" >>~/hooks.log`;
  const hooks = HOOKS.map((name) => [name, [{ hooks: [{ type: "command", command }] }]]);
  user.write(".claude/settings.json", JSON.stringify({ hooks: Object.fromEntries(hooks) }));
  return () =>
    linesOf(join(user.home, "hooks.log")).map((line) => {
      const [, at, text] = line.match(/^(\d+) (.*)/);
      return { at: Number(at), kind: "hook", text };
    });
}

/** An answer's record bears the time of its start, but is written after its last piece. */
function recordSteps(lines, hooks) {
  let { at } = hooks[0];
  return lines.map((line) => {
    const record = JSON.parse(line);
    const said = record.message?.content?.[0]?.text ?? "";
    const pieces = hooks.filter(({ text }) => {
      const { delta } = JSON.parse(text);
      return delta?.includes("STAMP") && said.includes(delta.trim());
    });
    at = Math.max(at, Date.parse(record.timestamp) || 0, ...pieces.map((piece) => piece.at + 1));
    if (record.timestamp) record.timestamp = "@TIME@";
    return { at, kind: "record", text: JSON.stringify(record) };
  });
}

/** The CLI's hooks, transcript lines, terminal output and reports of its state, with their times. */
export async function recordTurn(user, model) {
  const hookSteps = logHooks(user);
  scriptModel(model, user);
  const session = await user.start();
  await session.status("idle");
  // The first turn also records the system prompt, which a session does only once.
  await session.turn("Hello");
  await session.status("idle");
  const [greeting, ...earlierHooks] = hookSteps();
  const { session_id, transcript_path } = JSON.parse(greeting.text);
  const earlierRecords = linesOf(transcript_path).length;
  const [pid] = processesOf(session, "claude");
  const hookProgram = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").match(/\/[^"]*cterm-hook/)[0];
  const viewer = await TerminalViewer.attach(session);
  const screen = (at, { data }) => ({
    at,
    kind: "output",
    text: Buffer.from(data).toString("base64"),
  });
  const output = [];
  viewer.terminal.onWriteParsed(() => {
    for (const frame of viewer.frames.slice(1 + output.length))
      output.push(screen(Date.now(), frame));
  });
  const start = Date.now();
  await session.turn("Look at a.txt");
  await session.status("idle");

  const hooks = hookSteps().slice(1 + earlierHooks.length);
  const records = recordSteps(linesOf(transcript_path).slice(earlierRecords), hooks);
  const steps = [...hooks, ...records, ...output];
  const end = Math.max(...steps.map((step) => step.at));
  const report = (at, status) => ({ at, kind: "report", text: JSON.stringify({ status }) });
  const place = (step) => ({
    ...step,
    at: Math.max(step.at - start, 0),
    text: step.text.replaceAll(session_id, "@CONVERSATION@"),
  });
  const opening = [screen(0, viewer.frames[0]), greeting, report(0, "idle")].map(place);
  const turn = [report(hooks[0].at, "busy"), ...steps, report(end, "idle")].map(place);
  await session.close();
  user.closeStreams();
  return {
    opening,
    turn: turn.sort((left, right) => left.at - right.at),
    turnMs: end - start + REST_MS,
    hookProgram,
    transcripts: join(transcript_path, ".."),
  };
}

function repeatTurn({ turn, turnMs }, number) {
  const ids = new Map();
  const renamed = (id) => ids.get(id) ?? ids.set(id, randomUUID()).get(id);
  return turn.map((step) => ({
    ...step,
    at: 1 + number * turnMs + step.at,
    text: step.text.replace(UUID, renamed).replace(/\b(call|msg)_\w+/g, `$&_${number}`),
  }));
}

/** Idle sessions, each of which plays the turn so many times once it gets a key. */
export async function startReplays(user, kit, recording, { sessions, turns }) {
  const steps = [recording.opening, ...times(turns, (number) => repeatTurn(recording, number))];
  const lines = steps.flat().map(({ at, kind, text }) => `${at} ${kind} ${text}\n`);
  fs.writeFileSync(join(kit, "script"), lines.join(""));
  fs.copyFileSync(join(kit, "bench-replay"), join(kit, "claude"));
  const env = {
    PATH: `${kit}:/usr/bin:/bin`,
    REPLAY_SCRIPT: join(kit, "script"),
    REPLAY_HOOK: recording.hookProgram,
    REPLAY_TRANSCRIPTS: recording.transcripts,
  };
  const profile = await user.post("/profiles", { name: "Replay", env });

  const idleCount = async () => {
    const { data } = await user.get("/sessions?live=true&limit=200");
    return data.filter((session) => session.status === "idle").length;
  };
  await expect.poll(async () => (await user.get("/sessions?live=true")).data).toEqual([]);
  const ids = [];
  while (ids.length < sessions) {
    ids.push((await startSession(user, { kind: "claude", profile_id: profile.id })).id);
  }
  await expect.poll(idleCount).toBe(sessions);
  return ids;
}
