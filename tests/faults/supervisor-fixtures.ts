import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { Client, Contract } from "../support/client";
import { Instance, type InstanceOptions } from "../support/instance";

export const PASSWORD = "correct horse";

/** `create` makes instances that are not yet started, and stops them after the test. */
export const test = base.extend<{ create: (options?: InstanceOptions) => Promise<Instance> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a pattern here
  create: async ({}, use, info) => {
    const made: Instance[] = [];
    await use(async (options) => {
      const instance = await Instance.create(options);
      made.push(instance);
      return instance;
    });
    for (const instance of made) {
      if (info.status !== info.expectedStatus) console.log(instance.logs());
      await instance.stop();
    }
  },
});

export async function client(url: string, token: string) {
  const api = new Client(url, await Contract.load(url), { authorization: `Bearer ${token}` });

  /** It is polled, since these tests cut event streams. */
  async function shell() {
    const { id } = await api.post("/sessions", { kind: "shell", folder: "~" });
    const type = (line: string) => api.post(`/sessions/${id}/input`, { text: `${line}\r` });
    const status = async () => (await api.get(`/sessions/${id}`)).status;
    let count = 0;

    /** Returns what the command printed, as one line. */
    async function run(command: string) {
      const mark = ++count;
      await type(`echo "[[$((${mark}))" $( (${command}) 2>&1) "$((${mark}))]]"`);
      const output = async () => {
        const { lines, cols } = await api.get(`/sessions/${id}/screen`);
        const text = lines.map((line: string) => line.padEnd(cols)).join("");
        return text.match(`\\[\\[${mark} (.*?) ?${mark}\\]\\]`)?.[1];
      };
      await expect.poll(output).toBeDefined();
      return output();
    }
    return { id, type, status, run };
  }
  return { shell };
}

export async function addUser(instance: Instance, name: string, ...flags: string[]) {
  await instance.run("user", "add", name, ...flags, "--password-stdin", { input: PASSWORD });
  return client(instance.url, await instance.run("token", "create", name));
}

export function isAlive(pid: number) {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** These processes, those that they have started, and so on down. */
export function withDescendants(pids: number[]) {
  const table = execFileSync("ps", ["-eo", "pid=,ppid="], { encoding: "utf8" });
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map((row) => row.slice(1).map(Number));
  const family = new Set(pids);
  for (const member of family) {
    for (const [pid, parent] of rows) if (parent === member) family.add(pid);
  }
  return [...family];
}

export async function pidsOf(instance: Instance, ...names: string[]) {
  const parts = await instance.parts();
  return parts.filter((part) => !names.length || names.includes(part.name)).map((part) => part.pid);
}
