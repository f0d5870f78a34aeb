// There is no container here: one mount namespace stands in for the image and its volumes.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { client, PASSWORD } from "./supervisor-fixtures";

const PACKAGING = fileURLToPath(new URL("../../packaging/compose", import.meta.url));
const ADDRESS = "http://127.0.0.1:7700";
const IMAGE = `
  exec 3<"$CTERM_BUILD"
  mount -t tmpfs tmpfs /usr/local/bin
  cp service.sh /usr/local/bin/cterm-service
  for folder in /opt /home /var/lib; do mount -t tmpfs -o mode=755 tmpfs $folder; done
  mkdir /opt/cterm /var/lib/cterm
  cp -R /proc/self/fd/3/cterm /proc/self/fd/3/libexec /proc/self/fd/3/share /opt/cterm
  chmod -R a+rX /opt/cterm /usr/local/bin
  ./prepare-image.sh
  echo 127.0.0.1 postgres redis nginx >>/etc/hosts
  echo ready
  exec cat`;

let image: ChildProcess;
const running: ChildProcess[] = [];

function inImage(user: string, ...command: string[]) {
  const as = ["setpriv", "--reuid", user, "--regid", user, "--clear-groups"];
  return ["--target", `${image.pid}`, "--mount", ...as, "env", `CTERM_URL=${ADDRESS}`, ...command];
}

async function run(user: string, ...command: string[]) {
  return (await promisify(execFile)("nsenter", inImage(user, ...command))).stdout.trim();
}

async function start(name: string, ...args: string[]) {
  const user = name === "host" ? "root" : "cterm";
  const child = spawn("nsenter", inImage(user, "cterm-service", name, ...args));
  running.push(child);
  const service = { child, output: "" };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      service.output += text;
    });
  }
  if (name === "courier") return service;
  const check = () =>
    run(user, "cterm-service", `check-${name}`, ...args).catch((error) => {
      throw new Error(`${error.message}\n${service.output}`);
    });
  await expect(check).toPass({ timeout: 30_000, intervals: [100] });
  return service;
}

async function stop(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode) return;
  child.kill("SIGTERM");
  await once(child, "exit");
}

test.afterEach(async () => {
  for (const child of running.reverse()) await stop(child);
  await stop(image);
});

test("Compose's entry points make a cterm whose accounts outlive the host", async () => {
  expect(process.env.CTERM_SANDBOX).toBeDefined();
  image = spawn("unshare", ["--mount", "sh", "-ec", IMAGE], {
    cwd: PACKAGING,
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(image.stdout, "data");
  await run("cterm", "cterm-service", "secrets");
  await start("postgres");
  await start("redis");
  await run("cterm", "cterm-service", "secrets");
  await run("cterm", "cterm-service", "migrate");
  await start("worker", "1");
  await start("worker", "2");
  const courier = await start("courier");
  await start("nginx");
  const host = await start("host");
  await expect.poll(() => host.output).toContain(`${ADDRESS}/setup#`);

  await run("root", "sh", "-c", `echo ${PASSWORD} | cterm user add ada --password-stdin`);
  const ada = await client(ADDRESS, await run("root", "cterm", "token", "create", "ada"));
  const shell = await ada.shell();
  const [account, uid] = (await shell.run("id -un; id -u")).split(" ");
  expect(await shell.run("curl -s $CTERM_URL/api/v1/health")).toContain('"ok"');
  expect(await shell.run("cat /var/lib/cterm-secrets/key")).toContain("Permission denied");
  expect(await shell.run("redis-cli -h redis ping")).toContain("NOAUTH");
  expect(await shell.run("psql -w -h postgres -U cterm")).toContain("no password supplied");

  await stop(host.child);
  await run("root", "userdel", account);
  await start("host");
  expect(await (await ada.shell()).run("id -u")).toBe(uid);
  expect(courier.child.exitCode).toBeNull();
});
