import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "../support/instance";
import { addUser, isAlive, pidsOf, test, withDescendants } from "./supervisor-fixtures";

const KINDS = "postgres redis keeper engine conductor courier worker worker nginx".split(" ");

test("up starts every part, and down leaves no process and keeps the data", async ({ create }) => {
  const instance = await create();
  await instance.up();
  expect(instance.setupLink).toContain(`${instance.url}/setup#`);
  const { parts, supervisor, sockets } = await instance.status();
  expect(parts.map((part) => part.name)).toEqual(KINDS);
  expect(parts.filter((part) => part.state !== "running")).toEqual([]);
  const ada = await addUser(instance, "ada", "--admin");
  const shell = await ada.shell();
  const processes = withDescendants([supervisor.pid]);
  expect(processes).toContain(Number(await shell.run("echo $$")));

  expect(await instance.run("down")).toBe("cterm has stopped");

  await expect.poll(() => processes.filter(isAlive)).toEqual([]);
  expect(fs.existsSync(sockets)).toBe(false);
  expect((await instance.parts()).filter((part) => part.state !== "stopped")).toEqual([]);
  expect(await instance.run("down")).toBe("cterm was not running");
  expect((await instance.attempt("token", "create", "ada")).stderr).toContain("not running");

  expect(await instance.run("up")).not.toContain("/setup#");
  await expect.poll(shell.status).toBe("ended");
});

test("restart replaces the code and keeps the session", async ({ create }) => {
  const instance = await create();
  await instance.up();
  const shell = await (await addUser(instance, "ada", "--admin")).shell();
  const shellPid = await shell.run("echo $$");
  const kept = await pidsOf(instance, "postgres", "redis", "keeper", "nginx");
  const replaced = await pidsOf(instance, "engine", "conductor", "courier", "worker");

  await instance.run("restart");

  expect(await pidsOf(instance, "postgres", "redis", "keeper", "nginx")).toEqual(kept);
  expect(replaced.filter(isAlive)).toEqual([]);
  expect(await shell.run("echo $$")).toBe(shellPid);
});

test("up installs a changed build, and leaves an unchanged one alone", async ({ create }) => {
  const instance = await create();
  instance.copyBuild();
  const folder = join(instance.build, "share/static/assets");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, "old.js"), "old");
  await instance.up();
  const before = await pidsOf(instance);
  const [worker, keeper] = [await pidsOf(instance, "worker"), await pidsOf(instance, "keeper")];
  await instance.up();
  expect(await pidsOf(instance)).toEqual(before);

  fs.renameSync(join(folder, "old.js"), join(folder, "new.js"));
  await instance.up();

  expect((await fetch(`${instance.url}/assets/new.js`)).status).toBe(200);
  expect((await fetch(`${instance.url}/assets/old.js`)).status).toBe(404);
  expect(worker.filter(isAlive)).toEqual([]);
  expect(await pidsOf(instance, "keeper")).toEqual(keeper);
});

test("a restart with a broken migration is refused, and all keeps running", async ({ create }) => {
  const instance = await create();
  instance.copyBuild();
  await instance.up();
  const before = await pidsOf(instance);
  fs.writeFileSync(join(instance.build, "share/schema/migrations/9999_bad.sql"), "SELECT 1/0;");

  const { status, stderr } = await instance.attempt("restart");

  expect(status).toBe(1);
  expect(stderr).toMatch(/9999_bad.sql.*division by zero/);
  expect(await pidsOf(instance)).toEqual(before);
  await instance.kill("redis");
});

test("every part comes back after kill -9, and only the keeper's ends a session", async ({
  create,
}) => {
  const instance = await create();
  await instance.up();
  const ada = await addUser(instance, "ada", "--admin");
  const shell = await ada.shell();
  const shellPid = await shell.run("echo $$");

  for (const name of ["nginx", "postgres", "redis", "worker", "courier", "conductor", "engine"]) {
    const family = withDescendants((await pidsOf(instance, name)).slice(0, 1));
    await instance.kill(name);
    await expect.poll(() => family.filter(isAlive), name).toEqual([]);
    await expect(async () => expect(await shell.run("echo $$")).toBe(shellPid), name).toPass();
  }

  await instance.kill("keeper");
  await expect.poll(shell.status).toBe("ended");
  expect(await (await ada.shell()).run("echo alive")).toBe("alive");
});

test("killing the supervisor ends nothing, and up adopts the parts", async ({ create }) => {
  const instance = await create();
  await instance.up();
  const shell = await (await addUser(instance, "ada", "--admin")).shell();
  const { supervisor } = await instance.status();
  const kept = await pidsOf(instance, ...KINDS.filter((kind) => kind !== "nginx"));
  const [nginx] = await pidsOf(instance, "nginx");

  process.kill(supervisor.pid, "SIGKILL");
  await expect.poll(() => isAlive(supervisor.pid)).toBe(false);
  expect(await shell.run("echo alive")).toBe("alive");
  // Its workers now hold the port, with nobody to clear them away.
  process.kill(nginx, "SIGKILL");
  await expect.poll(() => isAlive(nginx)).toBe(false);
  await instance.up();

  expect(await pidsOf(instance)).toEqual(expect.arrayContaining(kept));
  await instance.kill("postgres");
  await instance.kill("conductor");
  expect(await (await (await addUser(instance, "bob")).shell()).run("id -un")).toMatch(/-bob$/);
});

test("restart --all --resume and down complete from a terminal that they end", async ({
  create,
}) => {
  const instance = await create({ personal: true });
  await instance.up();
  const shell = await (await addUser(instance, "ada", "--admin")).shell();
  const shellPid = await shell.run("echo $$");
  const before = await pidsOf(instance);

  await shell.type("cterm restart --all --resume");

  await expect.poll(() => before.filter(isAlive)).toEqual([]);
  await instance.healthy();
  await expect(async () => expect(await shell.run("echo $$")).not.toBe(shellPid)).toPass();

  const { supervisor } = await instance.status();
  const processes = withDescendants([supervisor.pid]);
  // The reply may not get out before nginx stops.
  await shell.type("cterm down").catch(() => {});
  await expect.poll(() => processes.filter(isAlive)).toEqual([]);
});

test("a busy port is named before anything starts", async ({ create }) => {
  const instance = await create();
  const squatter = createServer().listen(instance.port, "127.0.0.1");
  await once(squatter, "listening");

  const { status, stderr } = await instance.attempt("up", "--listen", `127.0.0.1:${instance.port}`);
  squatter.close();

  expect(status).toBe(1);
  expect(stderr).toContain(`127.0.0.1:${instance.port} is already in use`);
  expect(fs.readdirSync(join(instance.home, "logs"))).toEqual([]);
});

test("a part that cannot start is named with its complaint, and nothing stays", async ({
  create,
}) => {
  const instance = await create();
  instance.copyBuild();
  const script = "#!/bin/sh\necho out of biscuits >&2\nexit 3\n";
  fs.writeFileSync(join(instance.build, "libexec/cterm-conductor"), script);

  await expect(instance.up()).rejects.toThrow(/conductor exited with status 3\s+out of biscuits/);

  expect((await instance.parts()).filter((part) => part.state !== "stopped")).toEqual([]);
});

for (const personal of [false, true]) {
  const mode = personal ? "personal" : "team";
  test(`a deep, oddly named home works in ${mode} mode`, async ({ create }) => {
    const home = `${"deep/".repeat(40)}it's "a" $home; é`;
    const instance = await create({ personal, home });
    await instance.up();
    const shell = await (await addUser(instance, "ada", "--admin")).shell();

    expect((await instance.status()).mode).toBe(mode);
    expect(await shell.run("cterm --version")).toMatch(/^cterm \d/);
  });
}

test("two instances, started at once, share no account and stop apart", async ({ create }) => {
  const [first, second] = [await create(), await create()];
  await Promise.all([first.up(), first.up(), second.up()]);
  const shells = [];
  for (const instance of [first, second]) {
    shells.push(await (await addUser(instance, "ada", "--admin")).shell());
  }
  expect(await shells[0].run("id -u")).not.toBe(await shells[1].run("id -u"));

  await first.run("down");

  expect(await shells[1].run("echo alive")).toBe("alive");
});

test("up moves to a new address, and remembers it", async ({ create }) => {
  const instance = await create();
  await instance.up();
  const keeper = await pidsOf(instance, "keeper");
  const address = `127.0.0.1:${await freePort()}`;

  await instance.run("up", "--listen", address);

  expect(await pidsOf(instance, "keeper")).toEqual(keeper);
  await expect(fetch(instance.url)).rejects.toThrow();
  await instance.run("down");
  expect(await instance.run("up")).toContain(`http://${address}`);
  expect((await fetch(`http://${address}/api/v1/health`)).status).toBe(200);
});

test("bad arguments and unsuitable homes are refused with the cause", async ({ create }) => {
  const instance = await create();
  const folder = (name: string, mode: number) => {
    fs.mkdirSync(join(instance.folder, name));
    fs.chmodSync(join(instance.folder, name), mode);
    return join(instance.folder, name);
  };
  const used = folder("used", 0o700);
  fs.writeFileSync(join(used, "diary"), "");
  const at = (home: string) => ({ env: { CTERM_HOME: home } });

  const cases = [
    [["status"], "There is no instance in"],
    [["up", "--listen", "7700"], "must be HOST:PORT"],
    [["up", "--listen", "127.0.0.1:70000"], "must be HOST:PORT"],
    [["up", "--listen", "127.0.0.1:80; include x"], "must be HOST:PORT"],
    [["up", "--url", "https://example.com/a'b"], "The URL must look like"],
    [["up", "--fast"], "Unknown option --fast"],
    [["token", "create"], "NAME is missing"],
    [["user"], "not a whole command"],
    [["up", at(join(used, "a:b"))], "without a colon"],
    [["up", at(used)], "holds other files, such as diary"],
    [["up", at(join(folder("closed", 0o700), "home"))], "other accounts may not enter"],
    [["up", at(join(folder("open", 0o777), "home"))], "others than root may change"],
  ] as const;
  for (const [args, cause] of cases) {
    const { status, stderr } = await instance.attempt(...args);
    expect(stderr).toContain(cause);
    expect(status).toBeGreaterThan(0);
  }
  expect(fs.statSync(used).mode & 0o777).toBe(0o700);
});
