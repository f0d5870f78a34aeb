import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";

/** A rule in which the model answers `when` by running a command. The call's id is `call_${when}`. */
export function runs(when: string, command: string, input = {}) {
  return calls(when, "Bash", { command, ...input });
}

export function calls(when: string, tool: string, input) {
  const id = `call_${when.replace(/\W/g, "_")}`;
  return { when, blocks: [{ tool, id, input }] };
}

export function says(when, ...text) {
  return { when, blocks: [{ text }] };
}

/** The prompts that reached the model, in order. */
export function promptsSent(model): string[] {
  return model.requests.filter(({ texts }) => texts.length > 0).map(({ texts }) => texts.at(-1));
}

/** Rules in which the model answers `when` by writing its plan file and showing it. */
export function plans(when: string, plan: string) {
  const [write, show] = [calls(when, "Write", {}), calls(`${when} shown`, "ExitPlanMode", {})];
  const blocks = ({ body }) => {
    const [file_path] = JSON.stringify(body).match(/\/home\/[\w./-]+\/plans\/[\w-]+\.md/);
    return [{ ...write.blocks[0], input: { file_path, content: plan } }];
  };
  return [
    { when, blocks },
    { ...show, when: write.blocks[0].id },
  ];
}

/** For a moment after it opens, the dialog takes keys for type-ahead and undoes them unseen. */
export async function trustFolder(session) {
  await expect(async () => {
    if (!/❯ +Yes/.test(await session.screen())) await session.type("\u001b[B");
    await sleep(700);
    expect(await session.screen()).toMatch(/❯ +Yes/);
  }).toPass();
  await session.type("\r");
}

function parentOf(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/PPid:\s+(\d+)/)[1];
  } catch {
    return pid;
  }
}

/** The ids of a session's processes whose program has this name. */
export function processesOf(session, name: string): number[] {
  const belongs = (pid) => {
    try {
      const env = fs.readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
      const program = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[0];
      return env.includes(`CTERM_SESSION=${session.id}`) && program.endsWith(name);
    } catch {
      return false;
    }
  };
  // A fork has its parent's name until it executes another program.
  const isOwn = (pid) => belongs(pid) && !belongs(parentOf(pid));
  return fs
    .readdirSync("/proc")
    .filter((entry) => /^\d+$/.test(entry) && isOwn(entry))
    .map(Number);
}

export const QUESTIONS = [
  {
    question: "Which colour?",
    header: "Colour",
    multiSelect: false,
    options: ["Red", "Blue"].map((label) => ({ label, description: `Pick ${label}` })),
  },
  {
    question: "Which sizes?",
    header: "Sizes",
    multiSelect: true,
    options: ["S", "M", "L"].map((label) => ({ label, description: `Pick ${label}` })),
  },
];

/** A PNG of one pixel. */
export const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

/** Rules in which the model answers `when` with one call after another, each a [tool, input]. */
export function callsInTurn(when: string, steps) {
  const idOf = (index) => `step_${when.replace(/\W/g, "_")}_${index}_`;
  return steps.map(([tool, input], index) => ({
    when: index === 0 ? when : idOf(index - 1),
    blocks: [{ tool, id: idOf(index), input }],
  }));
}

/** Sets variables for the sessions that this user starts. */
export function exportFor(user, variables: string) {
  fs.appendFileSync(`${user.home}/.profile`, `export ${variables}\n`);
}
