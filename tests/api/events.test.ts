import { expect, test } from "../support/world";

const renames = (events, id) =>
  events.all
    .filter(({ type, data }) => type === "session.updated" && data.id === id)
    .map(({ data }) => data.rev);

const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);

async function endedShell(user) {
  const { id } = await user.post("/sessions", { kind: "shell", folder: "~" });
  return user.post(`/sessions/${id}/close`);
}

async function rename(user, session, count) {
  for (const index of range(0, count))
    await user.patch(`/sessions/${session.id}`, { name: `n${index}` });
}

test("a reader that keeps being cut off misses nothing of parallel writers", async ({ world }) => {
  const user = await world.user();
  const sessions = await Promise.all(range(0, 4).map(() => endedShell(user)));
  const events = await user.events();
  events.on("event", ({ id }) => {
    if (id % 97 === 0) events.response?.destroy();
  });

  await Promise.all(sessions.map((session) => rename(user, session, 80)));

  for (const { id, rev } of sessions) {
    await events.until(() => renames(events, id).includes(rev + 80));
    expect(renames(events, id)).toEqual(range(rev + 1, 80));
  }
  expect(events.all.filter(({ type }) => type === "hello").length).toBeGreaterThan(1);
});

test("a reader that stalls holds nobody up, and then gets everything", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  const stalled = await user.events(`session_id=${session.id}`, { reconnects: false });
  stalled.response.pause();

  const send_at = "2999-01-01T00:00:00Z";
  const sent = [];
  for (const index of range(0, 60))
    sent.push(await session.send(`${index} ${"x".repeat(190_000)}`, { send_at }));
  await session.promptState(sent.at(-1), "scheduled");
  stalled.response.resume();

  await stalled.next("prompt.updated", (prompt) => prompt.id === sent.at(-1).id);
  const got = stalled.all.filter(({ type }) => type === "prompt.updated");
  expect(got.map(({ data }) => data.id)).toEqual(sent.map(({ id }) => id));
});

test("an event whose bell never rang still arrives", async ({ world }) => {
  const user = await world.user();
  const session = await endedShell(user);
  const events = await user.events();

  await world.instance.sql(`UPDATE sessions SET name = 'Quietly' WHERE id = '${session.id}'`);

  await events.next("session.updated", ({ name }) => name === "Quietly");
});

test("an id that the log no longer has gets a reset", async ({ world }) => {
  const user = await world.user();
  await endedShell(user);
  await world.instance.sql(
    "UPDATE events SET at = at - interval '8 days'; SELECT courier.expire('{}')",
  );

  for (const lastId of [0, 1e15]) await (await user.events("", { lastId })).next("reset");
});

test("pages of sessions and of items join up without gap or repeat", async ({ world }) => {
  const user = await world.user();
  const shells = [await endedShell(user), await endedShell(user), await endedShell(user)];
  const session = await user.start();
  for (const text of ["one", "two", "three"]) await session.turn(text);
  const walk = async (path) => {
    const pages = [await user.get(path)];
    while (pages.at(-1).next_cursor)
      pages.push(await user.get(`${path}&cursor=${pages.at(-1).next_cursor}`));
    return pages.map((page) => page.data.map(({ id }) => id));
  };
  const ids = session.items.map(({ id }) => id);
  const page = async (query) => {
    const { data, next_cursor, has_newer } = await user.get(
      `${session.path}/items?limit=3&${query}`,
    );
    return [data.map(({ id }) => ids.indexOf(id)), next_cursor !== null, has_newer];
  };

  expect(await walk("/sessions?limit=2")).toEqual([
    [session.id, shells[2].id],
    [shells[1].id, shells[0].id],
  ]);
  expect(await walk("/sessions?live=true")).toEqual([[session.id]]);
  expect((await walk(`${session.path}/items?limit=4`)).reverse().flat()).toEqual(ids);
  expect(await page("")).toEqual([[6, 7, 8], true, false]);
  expect(await page(`before=${ids[3]}`)).toEqual([[0, 1, 2], false, true]);
  expect(await page(`after=${ids[5]}`)).toEqual([[6, 7, 8], true, false]);
  expect(await page(`around=${ids[4]}`)).toEqual([[3, 4, 5], true, true]);
});
