import { row } from "../bench";
import { pssOf } from "../memory";
import { recordTurn, startReplays } from "../recording";

const SESSIONS = 50;
const OWN_PROGRAMS = /\/cterm(-\w+)?$/;

row("memory for an idle session", async ({ world, user, kit, report }) => {
  const recording = await recordTurn(user, world.model);
  const before = pssOf(OWN_PROGRAMS);
  const ids = await startReplays(user, kit, recording, { sessions: SESSIONS, turns: 1 });
  const events = await user.events(ids.map((id) => `session_id=${id}`).join("&"));
  for (const id of ids) await user.post(`/sessions/${id}/input`, { text: "x" });
  for (const _ of ids) await events.next("item.added", ({ kind }) => kind === "turn_end");

  await report({
    work: "Memory for each idle live session",
    value: (pssOf(OWN_PROGRAMS) - before) / SESSIONS,
    unit: "KiB",
  });
});
