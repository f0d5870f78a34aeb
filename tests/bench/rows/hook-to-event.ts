import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, median, percentile, row } from "../bench";
import { recordTurn, startReplays } from "../recording";

const SESSIONS = 100;
const TURNS = 3;

const nowUs = () => Number(process.hrtime.bigint() / 1000n);

/** One stream of all the sessions' items, read without parsing so that the client costs little. */
async function watch(user, ids) {
  const seen = { delays: new Map(), turnEnds: 0 };
  const query = ids.map((id) => `session_id=${id}`).join("&");
  const request = get(`${user.url}/api/v1/events?${query}`, { headers: user.headers });
  const [response] = await once(request, "response");
  expect(response.statusCode).toBe(200);
  let rest = "";
  response.setEncoding("latin1").on("error", () => {});
  response.on("data", (chunk) => {
    const arrived = nowUs();
    const events = (rest + chunk).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      for (const [stamp, sent] of event.matchAll(/sent (\d+) by \d+/g)) {
        if (!seen.delays.has(stamp)) seen.delays.set(stamp, (arrived - Number(sent)) / 1000);
      }
      if (event.includes("item.added") && event.includes('"kind":"turn_end"')) seen.turnEnds++;
    }
  });
  return seen;
}

row("from a hook to its event", async ({ world, user, kit, report }) => {
  const recording = await recordTurn(user, world.model);
  const ids = await startReplays(user, kit, recording, { sessions: SESSIONS, turns: TURNS });
  const seen = await watch(user, ids);

  for (const id of ids) {
    const pause = sleep(recording.turnMs / SESSIONS);
    await Promise.all([user.post(`/sessions/${id}/input`, { text: "x" }), pause]);
  }
  await expect.poll(() => seen.turnEnds).toBe(SESSIONS * TURNS);

  // A hook whose text only came with the transcript counts as never having arrived.
  const hooks = recording.turn.filter(({ kind }) => kind === "hook");
  const stamps = hooks.filter(({ text }) => text.includes("STAMP")).length * SESSIONS * TURNS;
  const delays = [...seen.delays.values(), ...Array(stamps - seen.delays.size).fill(Infinity)];
  const perSecond = Math.round((hooks.length * SESSIONS * 1000) / recording.turnMs);
  console.log(`${perSecond} hooks a second; ${seen.delays.size} of ${stamps} timed ones arrived`);

  const work = `Hook to event, ${SESSIONS} sessions working`;
  await report({ work, value: median(delays), unit: "ms", target: { valueMax: 10 } });
  await report({ work: `${work}, 90th percentile`, value: percentile(delays, 0.9), unit: "ms" });
});
