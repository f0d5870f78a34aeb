import * as fs from "node:fs";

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
  return fs
    .readdirSync("/proc")
    .filter((entry) => /^\d+$/.test(entry) && belongs(entry))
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
