import * as fs from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { addUnixAccount } from "../support/instance";
import { addUser, PASSWORD, test } from "./supervisor-fixtures";

const ownerOf = (pid: number) =>
  Number(fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/^Uid:\s+(\d+)/m)?.[1]);

test("from a checkout that only root can read, users are kept apart", async ({ create }) => {
  const instance = await create({ env: { LEAKED_SECRET: "hunter2" } });
  instance.copyBuild();
  fs.chmodSync(instance.build, 0o700);
  await instance.up();
  const { sockets, parts } = await instance.status();
  const ada = await (await addUser(instance, "ada", "--admin")).shell();
  const bob = await (await addUser(instance, "bob")).shell();
  const adaHome = await ada.run("echo private > diary; pwd");

  const uids = [await ada.run("id -u"), await bob.run("id -u")].map(Number);
  const serviceUid = ownerOf(parts.find((part) => part.name === "worker").pid);
  expect(new Set([0, serviceUid, ...uids]).size).toBe(4);
  const asRoot = parts.filter((part) => ownerOf(part.pid) === 0).map((part) => part.name);
  expect(asRoot).toEqual(["keeper", "nginx"]);
  expect(await bob.run("id -Gn")).toBe(await bob.run("id -un"));
  expect(await bob.run("stat -c %a ~; echo $SHELL")).toBe("700 /bin/bash");
  expect(await bob.run("env | grep -c -e hunter2 -e CTERM_DATABASE")).toBe("0");
  expect(await bob.run("cterm --version")).toMatch(/^cterm \d/);

  // Root gets through with the same commands, so the paths are the right ones.
  expect(await instance.sql("SELECT rolsuper FROM pg_roles WHERE rolname = user")).toBe("f");
  expect(fs.existsSync(`${sockets}/private/redis.sock`)).toBe(true);
  const closed = [
    `psql -h ${sockets}/private -U cterm`,
    `redis-cli -s ${sockets}/private/redis.sock ping`,
    `redis-cli -s ${sockets}/control.sock ping`,
    `cat ${adaHome}/diary`,
    `touch ${instance.home}/prefix/libexec/new`,
    ...["postgres", "logs", "key", "accounts"].map((name) => `cat ${join(instance.home, name)}`),
  ];
  for (const command of closed) {
    expect(await bob.run(command), command).toContain("Permission denied");
  }
});

test("--account gives a user an existing account, but no special or taken one", async ({
  create,
}) => {
  const instance = await create();
  await instance.up();
  const carol = addUnixAccount(`carol${instance.port}`);
  const add = (name: string, account: string) =>
    instance.attempt("user", "add", name, "--account", account, "--password-stdin", {
      input: PASSWORD,
    });

  expect((await add("no good", carol.name)).stderr).toContain("A name starts with a letter");
  const user = await addUser(instance, "carol", "--account", carol.name);
  expect(await (await user.shell()).run("id -un; pwd")).toBe(`${carol.name} ${carol.home}`);

  for (const account of ["root", "daemon", "nobody"]) {
    expect((await add("dave", account)).stderr).toContain("never run as root or a system account");
  }
  expect((await add("dave", "missing")).stderr).toContain("no Unix account named missing");
  expect((await add("dave", carol.name)).stderr).toContain("Another user already has");
  expect(await instance.sql("SELECT string_agg(name, ' ') FROM users")).toBe("carol");
});

test("the first admin, and nobody else, gets the account that ran sudo", async ({ create }) => {
  const instance = await create();
  const sudoer = addUnixAccount(`sudoer${instance.port}`);
  await instance.run("up", "--listen", `127.0.0.1:${instance.port}`, {
    env: { SUDO_USER: sudoer.name },
  });
  const accountOf = async (name: string, ...flags: string[]) =>
    (await (await addUser(instance, name, ...flags)).shell()).run("id -un");

  expect(await accountOf("early")).toMatch(/^ct\w{5}-early$/);
  expect(await accountOf("ada", "--admin")).toBe(sudoer.name);
  expect(await accountOf("bea", "--admin")).toMatch(/^ct\w{5}-bea$/);
});

test("long names that begin alike get accounts of their own", async ({ create }) => {
  const instance = await create();
  await instance.up();
  const homes = new Set();
  for (const ending of ["a", "b"]) {
    const user = await addUser(instance, `first.last${"x".repeat(21)}${ending}`);
    homes.add(await (await user.shell()).run("pwd"));
  }
  expect(homes.size).toBe(2);
});

test("in personal mode everything runs as the user, in a closed folder", async ({ create }) => {
  const instance = await create({ personal: true });
  await instance.up();
  const shell = await (await addUser(instance, "ada", "--admin")).shell();

  expect(await shell.run("id -un")).toBe(instance.account.name);
  for (const { pid } of await instance.parts()) expect(ownerOf(pid)).toBe(instance.account.uid);
  expect(fs.statSync(instance.home).mode & 0o777).toBe(0o700);
  const refused = await instance.attempt("user", "add", "bob", "--account=x", "--password-stdin");
  expect(refused.stderr).toContain("--account needs an instance started by root");
});

test("user add checks the password, and takes one from any kind of file", async ({ create }) => {
  const instance = await create();
  await instance.up();
  const add = (input: string | Buffer) =>
    instance.attempt("user", "add", "Ada", "--password-stdin", { input });

  expect((await add("short\n")).stderr).toContain("8 to 1024 characters");
  expect((await add("é".repeat(1025))).stderr).toContain("8 to 1024 characters");
  expect((await add("x".repeat(100_000))).stderr).toContain("8 to 1024 characters");
  expect((await add("long enough\0")).stderr).toContain("UTF-8 text without NUL");
  expect((await add(Buffer.from("pässword", "latin1"))).stderr).toContain("UTF-8");
  expect((await add("\ufeff pässword \r\n")).stdout).toBe("Added the user ada\n");
  expect((await add(PASSWORD)).stderr).toContain("already a user named ada");
  expect((await instance.attempt("token", "create", "bob")).stderr).toContain("bob");

  const reply = await fetch(`${instance.url}/api/v1/sign-in`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ name: "ada", password: " pässword " }),
  });
  expect(reply.ok).toBe(true);
});
