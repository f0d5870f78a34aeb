// Sets the demo up inside the namespaces that demo.sh has made, then serves the mock model.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { claudeConfig, Model } from "../support/model.mjs";
import { demoRule } from "./script.mjs";

const kit = fileURLToPath(new URL("..", import.meta.url));
const home = process.env.HOME;
const project = join(home, "shop");

function cterm(args, input) {
  const stdio = ["pipe", "pipe", "inherit"];
  try {
    return execFileSync(join(kit, "cterm"), args, { input, stdio, encoding: "utf8" }).trim();
  } catch {
    // It has printed the cause.
    process.exit(1);
  }
}

function furnishHome(model) {
  cpSync(join(kit, "demo/shop"), project, { recursive: true });
  writeFileSync(join(home, ".claude.json"), JSON.stringify(claudeConfig([home, project])));
  const variables = { ...model.env, PATH: process.env.PATH, DISABLE_AUTOUPDATER: "1" };
  const exports = Object.entries(variables).map(([name, value]) => `export ${name}=${value}\n`);
  writeFileSync(join(home, ".profile"), exports.join(""));
}

async function post(url, token, body) {
  const reply = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
  return reply.json();
}

const model = await Model.start();
model.title = "Demo: fix the cart's total";
furnishHome(model);
model.script(demoRule(project));

cterm(["up", "--listen", "127.0.0.1:7701", ...process.argv.slice(2)]);
const { url } = JSON.parse(cterm(["status", "--json"]));
const password = randomBytes(6).toString("hex");
cterm(["user", "add", "demo", "--admin", "--password-stdin"], password);
const token = cterm(["token", "create", "demo"]);
const shop = await post(`${url}/api/v1/projects`, token, { name: "Demo shop", folder: project });
await post(`${url}/api/v1/sessions`, token, { kind: "claude", project_id: shop.id, name: "Demo" });

console.log(`
This is a demo. Claude Code is real, but the model is a script that plays the same turn
whatever you ask. It needs no key, and works in a scratch home.

    Open      ${url}
    Name      demo
    Password  ${password}

Open the session named Demo and send any prompt. Ctrl-C ends the demo and removes all of it.`);
