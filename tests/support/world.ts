import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Client, Contract } from "./client";
import { Instance } from "./instance";
import { claudeConfig, Model } from "./model.mjs";
import { LiveSession } from "./session";

export { gate } from "./model.mjs";
export { expect };

export const PASSWORD = "correct horse battery";

/** Log lines that no test's doing excuses. */
const OWN_FAULT = / critical: |The database refused: .*function|Left out a change/;

/** Gives an account a login that points Claude Code at the model, and a folder that it trusts. */
export function furnishHome(home: string, model) {
  const exports = Object.entries(model.env).map(([name, value]) => `export ${name}=${value}\n`);
  writeAsOwner(home, ".profile", exports.join(""));
  writeAsOwner(home, ".claude.json", JSON.stringify(claudeConfig([join(home, "project")])));
  writeAsOwner(home, "project/a.txt", "one\ntwo\n");
}

export function writeAsOwner(home: string, path: string, content: string | Buffer) {
  const { uid, gid } = fs.statSync(home);
  fs.mkdirSync(dirname(join(home, path)), { recursive: true });
  fs.writeFileSync(join(home, path), content);
  for (let part = path; part !== "."; part = dirname(part))
    fs.chownSync(join(home, part), uid, gid);
}

export class User extends Client {
  id = "";
  name = "";
  home = "";
  /** `~/project`, which Claude Code trusts. It holds a.txt. */
  folder = "";
  readonly sessions: LiveSession[] = [];

  /** Starts a session, by default Claude in the user's folder, and follows it. */
  async start(fields = {}) {
    const place = "project_id" in fields ? {} : { folder: this.folder };
    const { id } = await this.post("/sessions", { kind: "claude", ...place, ...fields });
    return this.follow(id);
  }

  /** A shell that is at its prompt. */
  async startShell(fields = {}) {
    const shell = await this.start({ kind: "shell", ...fields });
    await shell.screenShows(/\$$/);
    return shell;
  }

  async follow(sessionId: string) {
    const session = await LiveSession.open(this, sessionId);
    this.sessions.push(session);
    return session;
  }

  /** `path` is relative to the home. */
  write(path: string, content: string | Buffer) {
    writeAsOwner(this.home, path, content);
  }
}

/** One test's users and model, on an instance that other tests may share. */
export class World {
  private readonly clients: Client[] = [];

  private constructor(
    readonly instance: Instance,
    readonly contract: Contract,
    readonly model,
  ) {}

  static async create(instance: Instance) {
    return new World(instance, await Contract.load(instance.url), await Model.start());
  }

  /** A client with this bearer token, or with none. */
  client(token = "", headers = token ? { authorization: `Bearer ${token}` } : {}) {
    const client = new Client(this.instance.url, this.contract, headers);
    this.clients.push(client);
    return client;
  }

  /** A new user with an API token. The name gets a random ending. */
  async user(label = "ada", { admin = false } = {}) {
    const name = `${label}${randomBytes(3).toString("hex")}`;
    const flags = ["--password-stdin", ...(admin ? ["--admin"] : [])];
    await this.instance.run("user", "add", name, ...flags, { input: PASSWORD });
    const authorization = `Bearer ${await this.instance.run("token", "create", name)}`;
    const user = new User(this.instance.url, this.contract, { authorization });
    this.clients.push(user);

    const { id, home } = await user.get("/me");
    Object.assign(user, { id, name, home, folder: home && join(home, "project") });
    if (home) furnishHome(home, this.model);
    return user;
  }

  users(...labels: string[]) {
    return Promise.all(labels.map((label) => this.user(label)));
  }

  /** A client with the cookie of a new sign-in. */
  async signIn(user: User) {
    const reply = await this.client().fetch("POST", "/sign-in", {
      name: user.name,
      password: PASSWORD,
    });
    expect(reply.status).toBe(200);
    return this.client("", { cookie: reply.headers.get("set-cookie").split(";")[0] });
  }

  /** Signs a browser page's context in. */
  async signInPage(page, user: User) {
    const data = { name: user.name, password: PASSWORD };
    const reply = await page.request.post(`${this.instance.url}/api/v1/sign-in`, { data });
    expect(reply.status()).toBe(200);
  }

  /** Runs a test's body in this world, and then the checks that every test must pass. */
  async host(use, testInfo) {
    const logged = this.instance.logs().split("\n");
    const users = () => this.clients.filter((client) => client instanceof User);
    try {
      await use(this);
      const fresh = this.instance
        .logs()
        .split("\n")
        .filter((line) => !logged.includes(line));
      if (testInfo.status !== testInfo.expectedStatus) await this.describe(users(), fresh);
      expect(fresh.filter((line) => OWN_FAULT.test(line))).toEqual([]);
      if (testInfo.status !== "passed") return;
      for (const session of users().flatMap((user) => user.sessions)) await session.expectFresh();
    } finally {
      await Promise.allSettled(users().map((user) => closeSessions(user)));
      for (const client of this.clients) client.closeStreams();
      this.model.close();
    }
  }

  private async describe(users, logLines) {
    console.log(logLines.slice(-40).join("\n"));
    for (const session of users.flatMap((user) => user.sessions)) {
      const screen = await session.screen().catch((error) => error.message);
      console.log(
        JSON.stringify(session.row),
        session.outline,
        `\n${screen.replace(/\n{2,}/g, "\n")}`,
      );
    }
  }
}

async function closeSessions(user: User) {
  const { data } = await user.get("/sessions?live=true&limit=200");
  const own = data.filter((session) => session.can_drive);
  await Promise.all(own.map((session) => user.post(`/sessions/${session.id}/close`)));
}

/** `world` is on a team-mode instance that the tests of one process share, one after another. */
export const test = base.extend<{ world: World }, { instance: Instance }>({
  instance: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const instance = await Instance.start();
      await use(instance);
      await instance.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  world: async ({ instance }, use, testInfo) => {
    await (await World.create(instance)).host(use, testInfo);
  },
});
