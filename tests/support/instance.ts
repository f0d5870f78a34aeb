import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";

const SANITIZER_REPORT = /ERROR: \w+Sanitizer|: runtime error: /;
/** A new one each time, since Playwright uses the intervals up. */
const healPoll = () => ({ timeout: 30_000, intervals: [20, 50] });

export type Part = { name: string; pid: number; state: string };
export type Result = { status: number | null; stdout: string; stderr: string };
export type RunOptions = { input?: string | Buffer; env?: Record<string, string> };

export type InstanceOptions = {
  /** Run as a new ordinary account instead of as root. */
  personal?: boolean;
  /** CTERM_HOME, relative to the instance's scratch folder. */
  home?: string;
  /** Further arguments of the first `cterm up`. */
  args?: string[];
  /** Further variables for every command, such as SUDO_USER. */
  env?: Record<string, string>;
};

/** Ports below the ephemeral range, in a block for each test process, so that none is taken twice. */
let nextPort = 10_000 + (Number(process.env.TEST_WORKER_INDEX ?? 0) % 200) * 100;

export async function freePort() {
  for (;;) {
    const port = nextPort++;
    const server = createServer();
    const isFree = await new Promise((resolve) => {
      server.once("error", () => resolve(false));
      server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
    });
    if (isFree) return port;
  }
}

export function addUnixAccount(name: string) {
  execFileSync("useradd", ["--create-home", "--shell", "/bin/bash", "-K", "HOME_MODE=0700", name]);
  const entry = execFileSync("getent", ["passwd", name], { encoding: "utf8" }).split(":");
  return { name, uid: Number(entry[2]), gid: Number(entry[3]), home: entry[5] };
}

/** A whole cterm, from the build that CTERM_BUILD names, in a scratch folder on a free port. */
export class Instance {
  /** A scratch folder that every account can enter. `stop()` removes it. */
  readonly folder: string;
  readonly home: string;
  readonly url: string;
  /** Who runs it in personal mode. */
  readonly account?: ReturnType<typeof addUnixAccount>;
  /** The folder of the `cterm` that `run()` calls. */
  build = process.env.CTERM_BUILD ?? "";
  setupLink = "";

  private constructor(
    readonly port: number,
    private readonly options: InstanceOptions,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.folder = fs.mkdtempSync("/tmp/instance-");
    this.home = join(this.folder, options.home ?? "home");
    fs.chmodSync(this.folder, 0o755);
    if (options.personal) {
      this.account = addUnixAccount(basename(this.folder).toLowerCase());
      fs.chownSync(this.folder, this.account.uid, this.account.gid);
      this.copyBuild();
    }
  }

  /** An instance that has not been started. */
  static async create(options: InstanceOptions = {}) {
    if (!process.env.CTERM_SANDBOX) {
      throw new Error("Instances make Unix accounts. Run this through tests/support/sandbox.sh");
    }
    return new Instance(await freePort(), options);
  }

  static async start(options: InstanceOptions = {}) {
    const instance = await Instance.create(options);
    await instance.up(...(options.args ?? []));
    return instance;
  }

  async up(...args: string[]) {
    const output = await this.run("up", "--listen", `127.0.0.1:${this.port}`, ...args);
    this.setupLink = output.match(/\S+\/setup#\S+/)?.[0] ?? "";
    return output;
  }

  /** From now on uses a copy of the build, which a test may change and any account can read. */
  copyBuild() {
    const copy = join(this.folder, "build");
    fs.mkdirSync(copy);
    const sources = ["cterm", "libexec", "share"].map((name) => join(this.build, name));
    execFileSync("cp", ["-R", "--preserve=timestamps", ...sources, copy]);
    this.build = copy;
  }

  /** Runs `cterm` and returns what it printed, trimmed. Throws unless it succeeds. */
  async run(...args: (string | RunOptions)[]) {
    const { status, stdout, stderr } = await this.attempt(...args);
    if (status !== 0) throw new Error(`cterm ${args[0]} exited with ${status}: ${stderr}`);
    return stdout.trim();
  }

  /** Like `run()`, for a command that may fail. */
  attempt(...args: (string | RunOptions)[]): Promise<Result> {
    const words = args.filter((arg) => typeof arg === "string");
    const { input, env } = args.find((arg) => typeof arg !== "string") ?? {};
    const child = spawn(join(this.build, "cterm"), words, {
      cwd: this.folder,
      uid: this.account?.uid,
      gid: this.account?.gid,
      env: {
        ...process.env,
        HOME: this.account?.home ?? "/root",
        CTERM_HOME: this.home,
        ...this.options.env,
        ...env,
      },
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    // A command that refuses its arguments does not read its input.
    child.stdin.on("error", () => {}).end(input);
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
    });
  }

  async status(): Promise<{ parts: Part[]; supervisor: Part; sockets: string; mode: string }> {
    return JSON.parse(await this.run("status", "--json"));
  }

  async parts() {
    return (await this.status()).parts;
  }

  /** Runs SQL as the owner of the database, and returns the rows as text. */
  async sql(statement: string) {
    const host = join((await this.status()).sockets, "private");
    const args = ["-XAtq", "-h", host, "-U", "cterm", "-d", "cterm", "-c", statement];
    const as = { cwd: "/", uid: this.account?.uid, gid: this.account?.gid };
    return execFileSync("psql", args, { ...as, encoding: "utf8" }).trim();
  }

  /** Sends SIGKILL to the first part of that name, and waits until all is well again. */
  async kill(name: string) {
    const victim = (await this.parts()).find((part) => part.name === name);
    if (!victim?.pid) throw new Error(`No ${name} is running`);
    process.kill(victim.pid, "SIGKILL");
    const pids = async () => (await this.parts()).map((part) => part.pid);
    await expect.poll(pids, healPoll()).not.toContain(victim.pid);
    await this.healthy();
  }

  async healthy() {
    await expect(async () => {
      expect((await this.parts()).filter((part) => part.state !== "running")).toEqual([]);
      const reply = await fetch(`${this.url}/api/v1/health`);
      expect(reply.status, await reply.text()).toBe(200);
    }).toPass(healPoll());
  }

  /** Every part's log, each under its name. */
  logs() {
    const folder = join(this.home, "logs");
    const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
    return names.map((name) => `== ${name}\n${fs.readFileSync(join(folder, name))}`).join("\n");
  }

  /** Stops and removes the instance. Throws if a sanitizer has reported anything. */
  async stop() {
    if (fs.existsSync(join(this.home, "host-id"))) await this.run("down");
    const logs = this.logs();
    fs.rmSync(this.folder, { recursive: true, force: true });
    const reports = takeSanitizerReports() + (SANITIZER_REPORT.test(logs) ? logs : "");
    if (reports) throw new Error(`A sanitizer reported:\n${reports}`);
  }
}

/** The folder is shared, since hooks cannot tell which instance is theirs. */
function takeSanitizerReports() {
  const folder = "/tmp/sanitizer-reports";
  const take = (name: string) => {
    const text = fs.readFileSync(join(folder, name), "utf8");
    fs.rmSync(join(folder, name), { force: true });
    return text;
  };
  return fs.readdirSync(folder).map(take).join("\n");
}
