import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { calls, promptsSent } from "../support/claude";
import { Random } from "../support/random";
import { PDF, PNG } from "../support/samples";
import { expect, gate, test } from "../support/world";

const refuses = (request, status, cause = /./) =>
  expect(request).rejects.toMatchObject({ status, detail: expect.stringMatching(cause) });

function uploader(user, session) {
  const begin = (name, rest = {}) => user.post(`${session.path}/uploads`, { name, ...rest });
  const write = ({ id }, bytes, query = {}) =>
    user.put(`/uploads/${id}/content?${new URLSearchParams(query)}`, bytes);
  async function file(name, bytes) {
    const upload = await begin(name);
    await write(upload, bytes);
    return upload;
  }
  return { begin, write, file };
}

test("attachments reach the model, and no dialog asks about them", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  const { begin, write, file } = uploader(user, session);
  const image = await file('Screen "shot" #2\u202fPM.png', PNG);
  const notes = await file("../../Notizen Ö.txt".normalize("NFD"), "NOTES-MARK");
  const pdf = await file("paper.pdf", PDF);
  const folder = await begin("logs", { folder: true });
  await write(folder, "INNER-MARK", { path: "today/web.log" });
  await write(folder, "", { path: "empty" });
  expect([image.name, notes.name]).toEqual(["Screen _shot_ _2 PM.png", ".._.._Notizen Ö.txt"]);

  user.write("private.txt", "not attached");
  world.model.script(
    calls("Look", "Read", { file_path: pdf.path }),
    calls("call_Look", "Read", { file_path: `${folder.path}/today/web.log` }),
    calls("Snoop", "Read", { file_path: `${user.home}/private.txt` }),
  );
  const attachments = [image, notes, pdf, folder].map(({ id }) => id);
  await session.turnOf(await session.send("Look", { attachments }));

  const [first, afterPdf, afterLog] = world.model.requests.map(({ tail }) => tail);
  for (const content of [PNG.toString("base64"), "NOTES-MARK", "today"])
    expect(first).toContain(content);
  expect(afterPdf).toContain(PDF.toString("base64"));
  expect(afterLog).toContain("INNER-MARK");
  expect(session.items.filter(({ kind }) => kind === "ask")).toEqual([]);
  await refuses(user.delete(`/uploads/${image.id}`), 409, /attached to a prompt/);

  const alone = await file("alone.txt", "ALONE-MARK");
  await session.turnOf(await session.send("", { attachments: [alone.id] }));
  expect(world.model.requests.at(-1).tail).toContain("ALONE-MARK");
  await session.send("Snoop");
  await session.openAsk();
});

test("an upload is private, whole however its chunks repeat, and bounded", async ({ world }) => {
  const [user, other] = await world.users("ada", "bob");
  const session = await user.start();
  const { begin, write, file } = uploader(user, session);
  const bytes = randomBytes(3_500_000);
  const upload = await begin("data.bin");
  const attach = (text = "see") => session.send(text, { attachments: [upload.id] });

  await refuses(attach(), 409, /not been uploaded to its end/);
  await refuses(write(upload, "x", { offset: 5 }), 409, /Only 0 bytes/);
  for (const _ of [1, 2]) await write(upload, bytes.subarray(0, 1000), { more: true });
  await refuses(attach(), 409, /not been uploaded to its end/);
  for (const _ of [1, 2]) await write(upload, bytes.subarray(1000), { offset: 1000 });
  expect(fs.readFileSync(upload.path).equals(bytes)).toBe(true);
  expect(upload.path).toBe(`${user.home}/.cterm/sessions/${session.id}/uploads/data.bin`);
  expect(fs.statSync(upload.path)).toMatchObject({
    mode: 0o100600,
    uid: fs.statSync(user.home).uid,
  });

  await refuses(attach("!cat"), 422, /takes no attachments/);
  const foreign = await other.start();
  await refuses(foreign.send("see", { attachments: [upload.id] }), 422, /has no upload/);
  const { token } = await user.post(`${session.path}/links`, { access: "drive" });
  const body = { text: "see", attachments: [upload.id] };
  await refuses(world.client(token).post(`${session.path}/prompts`, body), 403);

  const names = [];
  for (const name of ["data.bin", "..", " ", "a\nb\u001b", `${"項".repeat(300)}.txt`])
    names.push((await file(name, "x")).name);
  expect(names).toEqual(["data-2.bin", "file", "file-2", "a b_", `${"項".repeat(66)}.txt`]);

  const folder = await begin("tree", { folder: true });
  for (const path of ["../out", "/etc/x", "a//b", "a/./b", "a\nb"])
    await refuses(write(folder, "x", { path }), 422, /inside the folder/);
  await write(folder, "x", { path: "a/b" });
  await world.instance.sql(
    `UPDATE upload_files SET size = 200 << 20 WHERE upload_id = '${folder.id}'`,
  );
  await refuses(write(folder, "x", { path: "c" }), 413, /200 MiB/);
  await user.delete(`/uploads/${folder.id}`);
  expect(fs.existsSync(folder.path)).toBe(false);
});

test("the commands listed are the ones that the CLI runs", async ({ world }) => {
  const user = await world.user();
  const env = { CLAUDE_CONFIG_DIR: `${user.home}/work` };
  user.write("work/.claude.json", fs.readFileSync(`${user.home}/.claude.json`));
  const files = {
    ".claude/commands/other-login.md": "Belongs to the default profile",
    "work/commands/both.md": "\n# The user's BODY-both",
    "project/.claude/commands/both.md": "The project's",
    "project/app/.claude/commands/git/sync.md":
      '\ufeff---\r\nname: ignored\r\ndescription: "Sync: \\"all\\""  \r\nargument-hint: [from] [to]\r\n---\r\nBODY-git:sync',
    "project/.claude/skills/folder/SKILL.md":
      "---\nname: deploy\nmetadata:\n  description: nested\ndescription: >-\n  Ships it\n\n  to production\n---\nBODY-deploy",
    "project/.claude/skills/quiet/SKILL.md": "---\nuser-invocable: false\n---\nFor the model",
    "project/.claude/commands/notes.txt": "No command",
  };
  for (const [path, content] of Object.entries(files)) user.write(path, content);
  const profile = await user.post("/profiles", { name: "Work", env });
  const session = await user.start({ profile_id: profile.id, folder: `${user.folder}/app` });
  await session.status("idle");

  const list = async () => (await user.get(`${session.path}/commands`)).commands;
  const own = (await list()).filter(({ source }) => source !== "built_in");
  expect(own).toMatchObject([
    { name: "both", description: "The user's BODY-both", source: "user" },
    { name: "git:sync", description: 'Sync: "all"', argument_hint: "[from] [to]" },
    { name: "deploy", description: "Ships it to production", source: "project" },
  ]);
  await session.turn("hello");
  for (const { name } of own) {
    await session.turn(`/${name}`);
    expect(promptsSent(world.model).at(-1)).toContain(`BODY-${name}`);
  }
  for (const { name } of (await list()).filter(({ source }) => source === "built_in")) {
    await session.type(`/${name}`);
    await session.screenShows(new RegExp(`/${name}\\b.*  \\w`));
    await session.type("\u0015");
  }

  const random = new Random(7);
  const pieces = [
    "---\n",
    "description:",
    "name: ",
    " ",
    "\n",
    '"',
    "'",
    "|",
    "é",
    "\\",
    "\0",
    ":",
  ];
  for (let index = 0; index < 200; index++) {
    const text = Array.from({ length: index % 20 }, () => random.pick(pieces)).join("");
    user.write(`work/commands/odd/${index}.md`, Buffer.from(`---\n${text}`, "latin1"));
  }
  execFileSync("mkfifo", [`${user.home}/work/commands/odd/pipe.md`]);
  expect((await list()).filter(({ name }) => name.startsWith("odd:"))).toHaveLength(200);
});

test("path search ranks names first, and leaves out what git ignores", async ({ world }) => {
  const user = await world.user();
  const paths = [
    "src/cart.ts",
    "src/cart/totals.ts",
    "docs/My Chart.md",
    "dist/cart.js",
    "gone.ts",
  ];
  for (const path of [...paths, "node_modules/x/cart.js", "项目/Ölig.txt".normalize("NFD")])
    user.write(`project/${path}`, "");
  const session = await user.start({ kind: "shell" });
  const find = async (q) =>
    (await user.get(`${session.path}/paths?${new URLSearchParams({ q })}`)).paths;

  expect(await find("CART")).toEqual([
    "dist/cart.js",
    "src/cart.ts",
    "src/cart/",
    "src/cart/totals.ts",
    "docs/My Chart.md",
  ]);
  expect(await find("sctot")).toEqual(["src/cart/totals.ts"]);
  expect(await find("项öl")).toEqual(["项目/Ölig.txt".normalize("NFD")]);

  user.write("project/.gitignore", "dist\nnode_modules\n");
  const { uid, gid } = fs.statSync(user.home);
  const script = `git init -q && git add src gone.ts && rm gone.ts
    git config core.fsmonitor 'touch ../ran; false'`;
  execFileSync("sh", ["-ec", script], { cwd: user.folder, uid, gid, env: { HOME: user.home } });
  await expect
    .poll(async () => (await find("")).slice(0, 5))
    .toEqual(["a.txt", "docs/", "src/", "项目/", ".gitignore"]);
  expect(await find("src/")).toEqual(["src/", "src/cart.ts", "src/cart/", "src/cart/totals.ts"]);
  expect(await find("cart.js")).toEqual([]);
  expect(fs.existsSync(`${user.home}/ran`)).toBe(false);
});

test("the queue is edited, reordered and moved, and sent ahead of a turn", async ({ world }) => {
  const user = await world.user();
  const { model } = world;
  model.script({ when: "Begin", blocks: [{ text: ["Busy.\n", gate()] }], keep: true });
  const [left, right] = [
    await user.start({ prompt: "Begin" }),
    await user.start({ prompt: "Begin" }),
  ];
  await Promise.all([left.item("answer"), right.item("answer")]);
  const act = (prompt, action, body = {}) => user.post(`/prompts/${prompt.id}/${action}`, body);
  const waiting = async ({ path }) => (await user.get(`${path}/prompts?waiting=true`)).data;
  const texts = async (session) => (await waiting(session)).map(({ text }) => text);

  const [a, b, c] = [await left.send("a"), await left.send("b"), await left.send("c")];
  await user.patch(`/prompts/${b.id}`, { text: "B" });
  await refuses(user.patch(`/prompts/${b.id}`, { text: " " }), 422, /blank/);
  // More halvings of one gap than a number has digits.
  for (let round = 0; round < 30; round++) {
    await act(c, "reorder", { before: b.id });
    await act(b, "reorder", { before: c.id });
  }
  await act(a, "reorder");
  expect(await texts(left)).toEqual(["B", "c", "a"]);

  const crossing = [];
  for (const _ of [1, 2, 3, 4]) {
    crossing.push([await left.send("to right"), right], [await right.send("to left"), left]);
  }
  const moved = await Promise.all(
    crossing.map(([one, to]) => act(one, "move", { session_id: to.id })),
  );
  expect(await texts(right)).toEqual(Array(4).fill("to right"));
  await left.promptState(crossing[0][0], "cancelled");
  await refuses(act(a, "reorder", { before: moved[0].id }), 422, /same session/);
  await refuses(act(a, "move", { session_id: (await user.start({ kind: "shell" })).id }), 409);
  const foreign = await (await world.user()).start({ kind: "shell" });
  await refuses(act(a, "move", { session_id: foreign.id }), 404);
  for (const { id } of moved) await user.delete(`/prompts/${id}`);

  await act(c, "send");
  expect(await texts(left)).toEqual(["c", "B", "a"]);
  await act(a, "send", { interrupt: true });
  await left.turnOf(b);
  const prompts = left.items.filter(({ kind }) => kind === "prompt").map(({ text }) => text);
  expect(prompts).toEqual(["Begin", "a", "c", "B"]);
  await refuses(user.patch(`/prompts/${b.id}`, { text: "late" }), 409, /already been sent/);

  model.script({ when: "Again", blocks: [{ text: [gate()] }] });
  const again = await left.send("Again");
  await model.request("Again");
  await left.promptState(again, "delivered");
  await user.post(`${left.path}/interrupt`);
  await left.promptState(again, "failed");
  await act(again, "send");
  await left.turnOf(again);
  expect(left.outline.slice(-3)).toEqual(["prompt: Again", "answer: ok", "turn_end: done"]);
});
