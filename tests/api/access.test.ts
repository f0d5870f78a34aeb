import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { processesOf, runs, says } from "../support/claude";
import { stepOf } from "../support/trajectory";
import { expect, test } from "../support/world";

/** A shared project with a session that has an ask open, and every kind of caller. */
async function scene(world) {
  const [owner, member, stranger] = await world.users("owner", "member", "stranger");
  const project = await owner.post("/projects", { name: "Shop", folder: owner.folder });
  await owner.put(`/projects/${project.id}/members/${member.id}`);
  world.model.script(runs("go", "touch secret-command"), says("call_go", "Done"));
  const session = await owner.start({ project_id: project.id, prompt: "go" });
  const ask = await session.openAsk();

  const link = async (body) =>
    world.client((await owner.post(`${session.path}/links`, body)).token);
  const env = fs.readFileSync(`/proc/${processesOf(session, "claude")[0]}/environ`, "utf8");
  const callers = {
    member,
    stranger,
    watch: await link({ access: "watch" }),
    drive: await link({ access: "drive" }),
    agent: world.client(env.match(/CTERM_TOKEN=([^\0]+)/)[1]),
    nobody: world.client(),
  };
  return { owner, project, session, ask, callers, link };
}

const OK = "ok";

/** What each of member, stranger, watch link, drive link and the session's own token gets. */
const DRIVERS_ONLY = [403, 404, 403, 403, 403];
const USERS_ONLY = [OK, OK, 403, 403, 403];
const EXPECTED = {
  "get /sessions": [[OK, OK, OK, OK, OK]],
  "post /sessions": [DRIVERS_ONLY, ({ project }) => ({ kind: "shell", project_id: project.id })],
  "get /sessions/{session}": [[OK, 404, OK, OK, OK]],
  "patch /sessions/{session}": [DRIVERS_ONLY, { name: "Taken" }],
  "post /sessions/{session}/close": [DRIVERS_ONLY],
  "post /sessions/{session}/resume": [DRIVERS_ONLY],
  "get /lost-sessions": [USERS_ONLY],
  "post /lost-sessions/resume": [DRIVERS_ONLY, ({ session }) => ({ session_ids: [session.id] })],
  "post /lost-sessions/dismiss": [DRIVERS_ONLY, ({ session }) => ({ session_ids: [session.id] })],
  "get /sessions/{session}/index/calls": [[OK, 404, 403, 403, 403]],
  "get /sessions/{session}/index/files": [[OK, 404, 403, 403, 403]],
  "get /sessions/{session}/index/tasks": [[OK, 404, 403, 403, 403]],
  "get /sessions/{session}/history/prompts": [[OK, 404, 403, 403, 403]],
  "get /sessions/{session}/history/conversations": [[OK, 404, 403, 403, 403]],
  "get /sessions/{session}/setup": [DRIVERS_ONLY],
  "get /sessions/{session}/memory": [DRIVERS_ONLY],
  "get /sessions/{session}/memory/file": [DRIVERS_ONLY, undefined, "?path=/a"],
  "put /sessions/{session}/memory/file": [DRIVERS_ONLY, { path: "/a", text: "", version: "1" }],
  "get /sessions/{session}/items": [[OK, 404, OK, OK, OK]],
  "get /items/{item}": [[OK, 404, 404, 404, OK]],
  "get /items/{item}/image": [[404, 404, 403, 403, 403]],
  "get /items/{item}/log": [[404, 404, 403, 403, 403]],
  "get /sessions/{session}/matches": [[OK, 404, OK, OK, OK], undefined, "?q=go"],
  "get /sessions/{session}/steps": [[OK, 404, 403, 403, 403]],
  "get /steps/{step}/records": [DRIVERS_ONLY],
  "get /steps/{step}/request": [DRIVERS_ONLY],
  "post /items/{item}/retry": [DRIVERS_ONLY],
  "get /sessions/{session}/image": [DRIVERS_ONLY, undefined, "?path=a.txt"],
  "get /sessions/{session}/asks": [[OK, 404, OK, OK, OK]],
  "post /asks/{ask}/answer": [[403, 404, 404, 404, 403], { decision: "allow" }],
  "get /sessions/{session}/prompts": [[OK, 404, 403, 403, 403]],
  "post /sessions/{session}/prompts": [[403, 404, 403, OK, 403], { text: "hello" }],
  "delete /prompts/{prompt}": [DRIVERS_ONLY],
  "patch /prompts/{prompt}": [DRIVERS_ONLY, { text: "mine" }],
  "post /prompts/{prompt}/reorder": [DRIVERS_ONLY],
  "post /prompts/{prompt}/send": [DRIVERS_ONLY, { interrupt: true }],
  "post /prompts/{prompt}/move": [DRIVERS_ONLY, ({ session }) => ({ session_id: session.id })],
  "get /sessions/{session}/commands": [DRIVERS_ONLY],
  "get /sessions/{session}/paths": [DRIVERS_ONLY],
  "post /sessions/{session}/uploads": [DRIVERS_ONLY, { name: "a.txt" }],
  "put /uploads/{upload}/content": [DRIVERS_ONLY, "bytes"],
  "delete /uploads/{upload}": [DRIVERS_ONLY],
  "post /sessions/{session}/input": [DRIVERS_ONLY, { text: "1" }],
  "get /sessions/{session}/screen": [DRIVERS_ONLY],
  "put /sessions/{session}/size": [DRIVERS_ONLY, { cols: 80, rows: 24 }],
  "post /sessions/{session}/terminal": [
    DRIVERS_ONLY,
    { stream: randomUUID(), viewer: randomUUID() },
  ],
  "post /sessions/{session}/links": [DRIVERS_ONLY, { access: "watch" }],
  "delete /links/{link}": [[404, 404, 403, 403, 403]],
  "get /events": [[OK, 404, OK, OK, OK]],
  "get /folders": [USERS_ONLY],
  "post /folders": [USERS_ONLY, { path: "new" }],
  "get /projects": [USERS_ONLY],
  "post /projects": [USERS_ONLY, { name: "Own", folder: "project" }],
  "put /projects/{project}/members/{user}": [DRIVERS_ONLY],
  "delete /projects/{project}/members/{user}": [DRIVERS_ONLY],
  "get /profiles": [USERS_ONLY],
  "post /profiles": [USERS_ONLY, { name: "Own" }],
  "get /me": [USERS_ONLY],
  "get /tokens": [[403, 403, 403, 403, 403]],
  "post /tokens": [[403, 403, 403, 403, 403], { name: "More" }],
  "delete /tokens/{token}": [[403, 403, 403, 403, 403]],
  "post /sign-out": [[403, 403, 403, 403, 403]],
  // Last, since it ends the turn.
  "post /sessions/{session}/interrupt": [[403, 404, 403, OK, 403]],
};

/** These take no caller: they are open, or check a password, a link or a ticket of their own. */
const OPEN = [
  "/health",
  "/openapi.json",
  "/setup",
  "/sign-in",
  "/terminal/keys",
  "/terminal/acks",
  "/terminal/detach",
];

test("every route gives every kind of caller what it should", async ({ world }) => {
  const state = await scene(world);
  const { owner, project, session, ask, callers } = state;
  const guarded = Object.entries(world.contract.document.paths)
    .filter(([path]) => !OPEN.includes(path))
    .flatMap(([path, verbs]) => Object.keys(verbs).map((verb) => `${verb} ${path}`));
  expect(Object.keys(EXPECTED).sort()).toEqual(guarded.sort());
  const ids = {
    session: session.id,
    project: project.id,
    ask: ask.id,
    item: (await session.item("tool")).id,
    prompt: (await session.send("waiting")).id,
    link: (await owner.post(`${session.path}/links`, { access: "watch" })).id,
    upload: (await owner.post(`${session.path}/uploads`, { name: "a.txt" })).id,
    step: (await stepOf(session, ({ kind }) => kind === "assistant")).id,
    user: callers.stranger.id,
    token: randomUUID(),
  };

  for (const [route, [statuses, body, query = ""]] of Object.entries(EXPECTED)) {
    const [verb, template] = route.split(" ");
    const target = route === "get /events" ? `${template}?session_id={session}` : template + query;
    const path = target.replace(/{(\w+)}/g, (_, name) => ids[name]);
    const got = [];
    for (const caller of Object.values(callers)) {
      const reply = await caller.fetch(
        verb.toUpperCase(),
        path,
        body instanceof Function ? body(state) : body,
      );
      got.push(reply.ok ? OK : reply.status);
      await reply.body?.cancel();
    }
    expect.soft(got, route).toEqual([...statuses, 401]);
  }
});

test("a link reads only the conversation's words, from pages and streams alike", async ({
  world,
}) => {
  const { owner, session, ask, callers, link } = await scene(world);
  const shell = await owner.start({ kind: "shell" });
  const guestEvents = await callers.watch.events(`session_id=${session.id}`, { lastId: 0 });
  const strangerEvents = await callers.stranger.events("", { lastId: 0 });
  const approver = await link({ access: "watch", can_approve: true });

  await expect(
    approver.post(`/asks/${ask.id}/answer`, { decision: "allow_session" }),
  ).rejects.toMatchObject({ status: 403 });
  await approver.post(`/asks/${ask.id}/answer`, { decision: "allow" });
  await guestEvents.next("item.added", (item) => item.kind === "turn_end");

  const page = await callers.watch.get(`${session.path}/items`);
  const list = await callers.watch.get("/sessions");
  expect(page.data.map((item) => item.kind)).toEqual(["prompt", "answer", "turn_end"]);
  expect(list.data.map((entry) => entry.id)).toEqual([session.id]);
  expect(JSON.stringify([page, list, guestEvents.all])).not.toMatch(/secret-command|\/home\//);
  await expect(callers.agent.get(shell.path)).rejects.toMatchObject({ status: 404 });

  const own = await callers.stranger.start({ kind: "shell" });
  await strangerEvents.next("session.added");
  expect(strangerEvents.all.filter(({ data }) => data.id && data.id !== own.id)).toEqual([]);
});

test("losing access ends a stream, and a session's token ends with its process", async ({
  world,
}) => {
  const { owner, project, session, callers } = await scene(world);
  const query = `session_id=${session.id}`;
  const link = await owner.post(`${session.path}/links`, { access: "watch" });
  const [member, guest, agent] = await Promise.all(
    [callers.member, world.client(link.token), callers.agent].map((caller) => caller.events(query)),
  );

  await owner.delete(`/projects/${project.id}/members/${callers.member.id}`);
  expect(await member.until(() => member.ended)).toMatchObject({ status: 404 });
  await owner.delete(`/links/${link.id}`);
  expect(await guest.until(() => guest.ended)).toMatchObject({ status: 401 });
  await session.close();
  expect(await agent.until(() => agent.ended)).toMatchObject({ status: 401 });

  expect((await callers.member.get("/sessions")).data).toEqual([]);
  expect(member.all.filter(({ data }) => data.status === "ended")).toEqual([]);
});

test("a home cannot be shared", async ({ world }) => {
  const [owner, member] = await world.users("owner", "member");
  for (const folder of ["~", "/home", "/"]) {
    const project = await owner.post("/projects", { name: "Wide", folder });
    const sharing = owner.put(`/projects/${project.id}/members/${member.id}`);
    await expect(sharing).rejects.toMatchObject({ status: 422 });
  }
});

test("every table has row policies on, and a worker without a caller reads nothing", async ({
  world,
}) => {
  await (await world.user()).start({ kind: "shell" });
  const tables = "FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'";
  expect(await world.instance.sql(`SELECT relname ${tables} AND NOT relrowsecurity`)).toBe("");

  const names = (await world.instance.sql(`SELECT relname ${tables}`)).split("\n");
  const counts = names.map((name) => `SELECT '${name}' FROM ${name}`).join(" UNION ");
  expect(await world.instance.sql(counts)).toContain("passwords");
  expect(await world.instance.sql(`SET ROLE cterm_caller; ${counts}`)).toBe("");
});

test("a hook counts only from the session's own account", async ({ world }) => {
  const [owner, other] = await world.users("owner", "other");
  const session = await owner.start();
  await session.status("idle");
  const env = fs.readFileSync(`/proc/${processesOf(session, "claude")[0]}/environ`, "utf8");
  const shell = await other.startShell();
  other.write("ask.json", JSON.stringify({ tool_name: "Bash", tool_input: { command: "forged" } }));

  const hook = `${world.instance.home}/prefix/libexec/cterm-hook`;
  await shell.type(
    `${env.match(/CTERM_TOKEN=[^\0]+/)[0]} ${hook} ask < ~/ask.json; echo code-$?\r`,
  );

  await shell.screenShows("code-0");
  // A shell has a token too, and no agent whose ask could be held.
  await shell.type(`${hook} ask < ~/ask.json; echo own-$?\r`);
  await shell.screenShows("own-0");
  await session.turn("hello");
  expect(session.outline).toEqual(["prompt: hello", "answer: ok", "turn_end: done"]);
});
