import { execFile, execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base } from "@playwright/test";
import { Instance } from "../support/instance";
import { type User, World } from "../support/world";

export { expect } from "@playwright/test";

export const BUILD = process.env.CTERM_BUILD ?? "";
const ROUNDS = 5;

export type Peer = { name: string; value?: number; missing?: string };
export type Figure = {
  work: string;
  value: number;
  unit: string;
  peer?: Peer;
  /** One bound, on the value or on its ratio to the peer's. */
  target?: { valueMax: number } | { ratioMax: number } | { ratioMin: number };
};

export function percentile(values: number[], share: number) {
  if (values.length === 0) throw new Error("Nothing was measured");
  return [...values].sort((left, right) => left - right)[Math.floor(values.length * share)];
}

export const median = (values: number[]) => percentile(values, 0.5);
export const times = (count: number, make) => Array.from({ length: count }, (_, at) => make(at));

/** Runs the cases in turn, several times over, and returns each one's median. Skips absent ones. */
export async function interleave(cases, rounds = ROUNDS) {
  const present = Object.keys(cases).filter((name) => cases[name]);
  const samples = Object.fromEntries(present.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const name of present) samples[name].push(...[await cases[name](round)].flat());
  }
  return Object.fromEntries(present.map((name) => [name, median(samples[name])]));
}

export const run = promisify(execFile);

/** Runs one of `clients/`, and returns the figures that it printed. */
export async function measure(program: string, args, options = {}) {
  const { stdout } = await run(program, args.map(String), { timeout: 120_000, ...options });
  return stdout.trim().split("\n").map(Number);
}

/** The sandbox's /tmp is in memory, where a commit would cost less than it does for users. */
async function withInstanceOnDisk(use) {
  const instance = await Instance.create({ home: "disk/home" });
  const disk = fs.mkdtempSync(join(BUILD, "bench-disk-"));
  const mountPoint = join(instance.folder, "disk");
  fs.chmodSync(disk, 0o755);
  fs.mkdirSync(mountPoint);
  execFileSync("mount", ["--bind", disk, mountPoint]);
  try {
    await instance.up();
    await use(instance);
    await instance.run("down");
  } finally {
    execFileSync("umount", ["--lazy", mountPoint]);
    fs.rmSync(disk, { recursive: true });
  }
  await instance.stop();
}

type Fixtures = {
  instance: Instance;
  user: User;
  world: World;
  /** A folder that every account can read. It holds copies of the programs in `clients/`. */
  kit: string;
  report: (figure: Figure) => Promise<void>;
};

/** Each row gets a cterm of its own. */
export const row = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  instance: ({}, use) => withInstanceOnDisk(use),
  world: async ({ instance }, use) => {
    const world = await World.create(instance);
    await use(world);
    world.model.close();
  },
  user: async ({ world }, use) => {
    const user = await world.user();
    await use(user);
    user.closeStreams();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  kit: async ({}, use) => {
    const kit = fs.mkdtempSync("/tmp/kit-");
    fs.cpSync(join(BUILD, "tests"), kit, { recursive: true });
    fs.chmodSync(kit, 0o755);
    await use(kit);
    fs.rmSync(kit, { recursive: true });
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  report: ({}, use, info) =>
    use((figure) => info.attach("figure", { body: JSON.stringify(figure) })),
});

/** How the C clients are told to reach cterm as this user. */
export function access(user: User) {
  return [new URL(user.url).port, `Authorization: ${user.headers.authorization}\r\n`];
}

/** Starts a session without following it. */
export function startSession(user: User, fields) {
  return user.post("/sessions", { folder: user.folder, ...fields });
}

/** Times a scene of `clients/terminal.c` in a new shell session. */
export async function playInCterm(kit: string, user: User, scene: string, file = "") {
  const shell = await user.startShell();
  shell.events.close();
  await user.put(`${shell.path}/size`, { cols: 120, rows: 40 });
  const args = [scene, file, "cterm", ...access(user), shell.id];
  const figures = await measure(join(kit, "bench-terminal"), args);
  await shell.close();
  return figures;
}
