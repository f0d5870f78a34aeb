import * as fs from "node:fs";
import { callsInTurn, exportFor } from "../support/claude";
import { claudeConfig } from "../support/model.mjs";
import { sessionOfCalls } from "./support/history";
import { expect, test } from "./support/test";

const NOTEBOOK = {
  cells: [{ id: "c1", cell_type: "code", source: "rate = 0.1", metadata: {}, outputs: [] }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
};

test("the CLI's tools and an MCP server's each have a line and a view @desktop", async ({
  app,
  user,
  world: { model },
}) => {
  const mcpServers = { shop: { command: "node", args: [`${user.home}/mcp-server.mjs`] } };
  user.write(
    "mcp-server.mjs",
    fs.readFileSync(new URL("../support/mcp-server.mjs", import.meta.url)),
  );
  user.write(".claude.json", JSON.stringify({ ...claudeConfig([user.folder]), mcpServers }));
  user.write("project/.claude/skills/greet/SKILL.md", "---\ndescription: Greets\n---\nSay hi.\n");
  user.write("project/tax.ipynb", JSON.stringify(NOTEBOOK));
  exportFor(user, "CLAUDE_CODE_ENABLE_TODO_TOOLS=1");
  const notebook_path = `${user.folder}/tax.ipynb`;
  const steps = [
    [
      "ToolSearch",
      { query: "select:TaskCreate,CronCreate" },
      "Load tools TaskCreate, CronCreate 2 tools",
    ],
    ["Skill", { skill: "greet" }, "Skill greet loaded"],
    ["TaskCreate", { subject: "Fix tax", description: "It rounds" }, "Add to-do #1 Fix tax"],
    ["TaskCreate", { subject: "Test it", description: "Twice" }, "Add to-do #2 Test it"],
    ["TaskUpdate", { taskId: "1", status: "completed" }, "Update to-do #1 done"],
    ["TaskList", {}, "To-dos 1 of 2 done"],
    ["Read", { file_path: notebook_path }, "Read tax.ipynb"],
    [
      "NotebookEdit",
      { notebook_path, cell_id: "c1", new_source: "rate = 0.2" },
      "Edit tax.ipynb cell replaced",
    ],
    [
      "CronCreate",
      { cron: "7 9 29 2 *", prompt: "Check the build" },
      /^Schedule Check the build ./,
    ],
    ["CronList", {}, "List schedules 1 job"],
    ["mcp__shop__find_order", { order: "A-17" }, "shop: find_order A-17 4 lines"],
    ["Read", { file_path: { not: "a path" } }, "Read failed"],
    ["EnterPlanMode", {}, "Enter plan mode"],
  ];
  model.script(...callsInTurn("Use everything", steps));
  await app.open(
    await user.start({ permission_mode: "bypassPermissions", prompt: "Use everything" }),
  );

  await expect(app.chat.locator(".fold-line")).toHaveText(steps.map(([, , line]) => line));
  await app.hasStatus("Idle");
  await app.isSound("tools-closed");
  for (const line of [/^To-dos/, /^Edit tax/, /^shop:/]) await app.button(line).click();
  await expect(app.chat.locator('.todo[data-state="done"]')).toHaveText("Fix tax");
  await expect(app.chat.locator('.diff-line[data-sign="-"]')).toContainText("rate = 0.1");
  await expect(app.chat).toContainText('"state": "shipped"');
  await app.isSound("tools-open");
});

// These need the network, a login or another build, so they are the CLI's declared results.
const HIT = { title: "Rounding rules", url: "https://example.com/rules" };
const DECLARED = [
  [
    "Grep",
    { pattern: "tax", path: "/tmp/src" },
    { numFiles: 1, filenames: ["/tmp/src/a.js"] },
    "Search tax in src 1 file",
  ],
  ["Glob", { pattern: "*.rs" }, { numFiles: 0, filenames: [] }, "Find files *.rs nothing found"],
  [
    "WebFetch",
    { url: HIT.url, prompt: "Sum up" },
    { code: 200, codeText: "OK" },
    `Fetch ${HIT.url} 200 OK`,
  ],
  [
    "WebSearch",
    { query: "rounding" },
    { results: [{ content: [HIT, { title: "Trap", url: "javascript:1" }] }, "Half up."] },
    "Web search rounding 2 results",
  ],
  [
    "TodoWrite",
    { todos: [{ content: "Ship", status: "in_progress" }] },
    {},
    "To-dos Ship 0 of 1 done",
  ],
  [
    "EnterWorktree",
    { name: "tax" },
    { worktreeBranch: "worktree-tax" },
    "Enter worktree tax worktree-tax",
  ],
];

test("declared results are drawn, and no shape of input or result breaks a card @desktop", async ({
  app,
  user,
  world: { instance },
}) => {
  const declared = DECLARED.map(([tool, input, result]) => ({ tool, input, result }));
  await app.open(await sessionOfCalls(instance, user, declared));
  await expect(app.chat.locator(".fold-line")).toHaveText(DECLARED.map(([, , , line]) => line));
  for (const line of [/^Search/, /^Web search/, /^To-dos/]) await app.button(line).click();
  await expect(app.chat.getByRole("link")).toHaveText([HIT.title]);
  await app.isSound("tools-declared");

  const types = fs.readFileSync(
    new URL("../node_modules/@anthropic-ai/claude-code/sdk-tools.d.ts", import.meta.url),
    "utf8",
  );
  const odd = [null, [null, { content: [7] }, [[]]], { toString: 1 }, 7, "constructor"];
  const shapes = [...types.matchAll(/^export interface (?:File)?(\w+)Input \{(.*?)^\}/gms)];
  const calls = shapes.map(([, tool, inputType], index) => {
    const resultType = types.match(new RegExp(`interface ${tool}Output \\{(.*?)^\\}`, "ms"))?.[1];
    const filled = (type = "") =>
      Object.fromEntries(
        [...type.matchAll(/^ {2}(\w+)\??:/gm)].map(([, name], at) => [
          name,
          odd[(index + at) % odd.length],
        ]),
      );
    return { tool, input: filled(inputType), result: filled(resultType) };
  });
  await app.page.setViewportSize({ width: 1440, height: 12_000 });
  await app.open(await sessionOfCalls(instance, user, calls));
  await expect(app.chat.locator(".fold-line")).toHaveCount(calls.length);
  await app.chat.locator(".fold-line").evaluateAll((lines) => lines.map((line) => line.click()));
  await expect(app.chat.locator(".fold-line[aria-expanded=true]")).toHaveCount(calls.length);
});

test("calls are grouped or hidden by choice, and a link still finds one", async ({
  app,
  user,
  world: { instance },
}) => {
  const read = (name) => ({ tool: "Read", input: { file_path: `/tmp/${name}` } });
  const run = (command, status) => ({ tool: "Bash", input: { command }, status });
  const calls = [read("a"), read("b"), read("c"), run("make", "failed"), run("make -k", "done")];
  const session = await sessionOfCalls(instance, user, calls);
  const lines = app.chat.locator(".fold-line");
  async function display(choice, query = "") {
    await app.goto();
    await app.choose(new RegExp(user.name), choice);
    await app.goto(`sessions/${session.id}${query}`);
  }

  await app.open(session);
  await expect(lines).toHaveCount(5);
  if (app.phone) await app.choose("Session menu", "Hide tool calls");
  else await app.button("Hide tool calls").click();
  await expect(lines).toHaveCount(0);

  await display("Grouped");
  await expect(lines).toHaveText(["Read 3 files", "Ran 2 commands 1 failed"]);
  await app.goto(`sessions/${session.id}?item=${session.items[1]}`);
  await expect(lines).toHaveText(["Read 3 files", "Read a", "Read b", "Read c", /^Ran 2/]);
  await expect(app.chat.locator("[data-marked]")).toContainText("/tmp/b");
  await app.isSound("tools-grouped");
  await app.button("Read 3 files").click();
  await expect(lines).toHaveCount(2);

  await display("Hidden", `?item=${session.items[4]}`);
  await expect(lines).toHaveText(["Bash make -k"]);
});
