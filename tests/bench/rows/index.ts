import { longSession } from "../../browser/support/history";
import { expect, interleave, row } from "../bench";

const TURNS = 5000;
const CALLS = 4 * TURNS;
const LISTS = {
  "tool calls": "index/calls",
  files: "index/files",
  tasks: "index/tasks",
  prompts: "history/prompts",
};

/** They touch 1,500 files, and make and finish 1,000 tasks. */
function addCalls(instance, session) {
  return instance.sql(`
    SET cterm.quiet = 'on';
    INSERT INTO items (session_id, key, kind, turn, position, text, at, data)
    SELECT '${session}', n, 'tool', n / 4, ${CALLS} + n, tool, now() + n * interval '1 s',
      json_build_object('tool', tool, 'status', 'done',
        'output', 'Task #' || n / 20 || repeat(' ' || md5(n::text), 30),
        'input', json_build_object('file_path', 'src/' || n * 7 % 1500, 'subject', 'Mend it',
                                   'taskId', (n / 20)::text, 'status', 'completed'))
    FROM generate_series(0, ${CALLS - 1}) n, LATERAL (
      SELECT CASE n % 20 WHEN 0 THEN 'TaskCreate' WHEN 1 THEN 'TaskUpdate'
                         ELSE (ARRAY['Read', 'Edit', 'Write'])[n % 7 % 3 + 1] END AS tool) chosen`);
}

row("the Index of a long session", async ({ world, user, report }) => {
  const { id } = await longSession(world.instance, user, TURNS);
  await addCalls(world.instance, id);
  const timer = (path) => async () => {
    const start = performance.now();
    const page = await (await user.fetch("GET", `/sessions/${id}/${path}`)).json();
    const taken = performance.now() - start;
    expect(page.data).toHaveLength(50);
    return taken;
  };

  const timers = Object.entries(LISTS).map(([name, path]) => [name, timer(path)]);
  for (const [name, value] of Object.entries(await interleave(Object.fromEntries(timers)))) {
    await report({ work: `50 ${name} of a 5,000-turn session`, value, unit: "ms" });
  }
});
