// Rows written straight to the database, for histories too long to play through the CLI.

/** An ended session whose turn N is the prompt "Question N" and an answer of varying height. */
export async function longSession(instance, user, turns: number) {
  const id = await instance.sql(`
    INSERT INTO sessions (host_id, owner_id, kind, folder, name, named, status, ended_at)
    SELECT id, '${user.id}', 'claude', '/tmp', 'A long talk', true, 'ended', now() FROM hosts
    RETURNING id`);
  await instance.sql(`
    SET cterm.quiet = 'on';
    INSERT INTO items (session_id, key, kind, turn, position, text, data, at)
    SELECT '${id}', kind || turn, kind, turn, turn * 2 + step, text, data::jsonb, now()
    FROM generate_series(1, ${turns}) turn, LATERAL (VALUES
      (0, 'prompt', 'Question ' || turn, '{"source": "user"}'),
      (1, 'answer', 'Answer ' || turn || repeat(E'\\n\\nAnd more.', turn % 5), '{}')
    ) AS part (step, kind, text, data)`);
  return { id };
}

/** Ended sessions named "Old 1" (the newest) to "Old `count`". */
export async function oldSessions(instance, user, count: number) {
  await instance.sql(`
    INSERT INTO sessions (host_id, owner_id, kind, folder, name, named, status, started_at, ended_at)
    SELECT id, '${user.id}', 'claude', '/tmp', 'Old ' || n, true, 'ended', at, at
    FROM hosts, generate_series(1, ${count}) n, LATERAL (SELECT now() - n * interval '1 h' AS at) t`);
}

/** An ended session of tool calls, each given as its item's data. Returns their ids too. */
export async function sessionOfCalls(instance, user, calls) {
  const { id } = await longSession(instance, user, 1);
  const items = await instance.sql(`
    WITH added AS (
      INSERT INTO items (session_id, key, kind, turn, position, text, data, at)
      SELECT '${id}', 'call' || n, 'tool', 1, 10 + n, data->>'tool', '{"status": "done"}' || data, now()
      FROM jsonb_array_elements($json$${JSON.stringify(calls)}$json$) WITH ORDINALITY AS c (data, n)
      RETURNING id, position)
    SELECT string_agg(id::text, ' ' ORDER BY position) FROM added`);
  return { id, items: items.split(" ") };
}
