import { expect, interleave, row, run } from "../bench";
import { wrk } from "../peers";

const SESSIONS = 1000;
const PATH = "/sessions?limit=40";

row("the list of sessions", async ({ instance, user, report }) => {
  row.skip(!wrk.path, `wrk is missing: ${wrk.missing}`);
  const first = await user.start();
  await first.turn("Hello");
  await first.close();
  await first.status("ended");
  await instance.sql(`
    INSERT INTO sessions (host_id, owner_id, kind, folder, name, named, model, effort,
                          permission_mode, status, stats, end_reason, started_at, ended_at)
    SELECT host_id, owner_id, kind, folder, 'Earlier session ' || n, named, model, effort,
           permission_mode, status, stats, end_reason, started_at - n * interval '1 hour', ended_at
    FROM sessions, generate_series(2, ${SESSIONS}) n;
    ANALYZE sessions`);
  expect((await user.get(PATH)).data).toHaveLength(40);

  const header = `Authorization: ${user.headers.authorization}`;
  const args = ["-t1", "-c16", "-d2s", "-H", header, `${user.url}/api/v1${PATH}`];
  const cterm = async () => {
    const { stdout } = await run(wrk.path, args);
    expect(stdout).not.toMatch(/Non-2xx|Socket errors/);
    return Number(stdout.match(/Requests\/sec:\s+([\d.]+)/)[1]);
  };
  const rates = await interleave({ cterm }, 3);
  await report({ work: "40 newest of 1,000 sessions", value: rates.cterm, unit: "requests/s" });
});
