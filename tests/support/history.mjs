// An invented conversation in the form of Claude Code's transcripts: one record for each block,
// chained by parentUuid. The same options always give the same bytes.
//
// Turn N's prompt starts with "Turn N:". The middle turn's answer has RARE_WORD, and the last one
// ends with LAST_WORDS.
import { join } from "node:path";

export const RARE_WORD = "quillfeather";
export const LAST_WORDS = "End of the session.";

const CLI_VERSION = "2.1.358";
const MODEL = "claude-opus-5-6";
const START = Date.UTC(2026, 11, 1);

const words = (text) => text.split(" ");
const NOUNS = words(
  "invoice cart session queue webhook cache report schedule upload account route coupon",
);
const VERBS = words("parse load merge validate render retry flush resolve encode prune");
const FAULTS = [
  "hits a timeout under load",
  "drops the last row",
  "runs twice after a reconnect",
  "rounds the wrong way",
  "ignores the time zone",
  "leaks a file handle",
];

let state = 0n;

/** A number in [0, 1): the top bits of a 64-bit linear congruential generator. */
function random() {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return Number(state >> 32n) / 2 ** 32;
}
const between = (low, high) => low + Math.floor(random() * (high - low + 1));
const pick = (list) => list[between(0, list.length - 1)];
const hex = (length) => Array.from({ length }, () => between(0, 15).toString(16)).join("");
const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-${pick([..."89ab"])}${hex(3)}-${hex(12)}`;

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const symbol = () => pick(VERBS) + capital(pick(NOUNS));
const sourceFile = () => `src/${pick(NOUNS)}/${pick(VERBS)}.ts`;
const codeLine = () =>
  `  const ${pick(NOUNS)}${between(1, 99)} = await ${symbol()}(${pick(NOUNS)}.id);`;
const testLine = () =>
  `ok - ${symbol()} handles ${between(2, 900)} ${pick(NOUNS)} rows (${between(1, 400)} ms)`;
const matchLine = () => `${sourceFile()}:${between(1, 600)}:${codeLine()}`;

/** Lines of about `mean` bytes in all. Most outputs are short; one in 200 is 40 times the mean. */
function outputLines(makeLine, mean) {
  const target = mean * (random() < 0.005 ? 40 : 0.1 + random() * 1.4);
  const lines = [];
  for (let size = 0; size < target; size += lines.at(-1).length + 1) lines.push(makeLine());
  return lines;
}

function promptText() {
  return pick([
    () => `The ${pick(NOUNS)} job ${pick(FAULTS)}. Find out why and fix it.`,
    () => `Add tests for ${symbol()} in ${sourceFile()}, including an empty ${pick(NOUNS)}.`,
    () => `Split ${symbol()} so the ${pick(NOUNS)} code can use half of it.`,
    () => `A customer says the ${pick(NOUNS)} page ${pick(FAULTS)}. Can you reproduce that?`,
  ])();
}

/** Markdown: a paragraph, often followed by a list, a code block or a table. */
function answerText() {
  const rows = (makeRow) => Array.from({ length: between(2, 5) }, makeRow).join("\n");
  const detail = pick([
    () => "The tests pass now.",
    () => rows(() => `- \`${symbol()}\` now checks the **${pick(NOUNS)}** first`),
    () => ["```ts", rows(codeLine), "```"].join("\n"),
    () =>
      ["| File | Lines |", "|---|---|", rows(() => `| ${sourceFile()} | ${between(1, 80)} |`)].join(
        "\n",
      ),
  ])();
  return `\`${symbol()}\` in ${sourceFile()} ${pick(FAULTS)} when the ${pick(NOUNS)} is empty.\n\n${detail}`;
}

// Each tool gives its input, the `content` the model saw, and the structured
// `result` that Claude Code stores beside it (so most output is on disk twice).
const TOOLS = {
  Bash(_cwd, mean) {
    const failed = random() < 0.08;
    const stdout = outputLines(testLine, mean).join("\n");
    const input = { command: `npm test -- ${pick(NOUNS)}`, description: "Run the tests" };
    if (failed) {
      const content = `Exit code 1\n${stdout}\nnot ok - ${symbol()} ${pick(FAULTS)}`;
      return { input, content, result: `Error: ${content}`, failed };
    }
    return {
      input,
      content: stdout,
      result: { stdout, stderr: "", interrupted: false, isImage: false },
    };
  },
  Read(cwd, mean) {
    const filePath = join(cwd, sourceFile());
    const lines = outputLines(codeLine, mean);
    const file = {
      filePath,
      content: lines.join("\n"),
      numLines: lines.length,
      startLine: 1,
      totalLines: lines.length,
    };
    const content = lines.map((line, index) => `${index + 1}\t${line}`).join("\n");
    return { input: { file_path: filePath }, content, result: { type: "text", file } };
  },
  Grep(cwd, mean) {
    const lines = outputLines(matchLine, mean);
    const content = lines.join("\n");
    const result = { mode: "content", numFiles: 0, filenames: [], content, numLines: lines.length };
    return { input: { pattern: "await", path: cwd, output_mode: "content" }, content, result };
  },
  Edit(cwd) {
    const [filePath, oldString, newString, at] = [
      join(cwd, sourceFile()),
      codeLine(),
      codeLine(),
      between(1, 300),
    ];
    const hunk = {
      oldStart: at,
      oldLines: 1,
      newStart: at,
      newLines: 1,
      lines: [`-${oldString}`, `+${newString}`],
    };
    return {
      input: {
        file_path: filePath,
        old_string: oldString,
        new_string: newString,
        replace_all: false,
      },
      content: `Updated ${filePath}.`,
      result: {
        filePath,
        oldString,
        newString,
        structuredPatch: [hunk],
        userModified: false,
        replaceAll: false,
      },
    };
  },
};

/** The text of a transcript. `outputBytes` is the mean size of a tool's output. */
export function transcript({ cwd, turns, seed = 2, outputBytes = 2000, sessionId }) {
  state = BigInt(seed);
  const common = {
    userType: "external",
    entrypoint: "cli",
    cwd,
    sessionId,
    version: CLI_VERSION,
    gitBranch: "main",
  };
  const rows = [];
  let clock = START;
  let leaf = null;

  const addRow = (row) => {
    const id = uuid();
    clock += between(300, 9000);
    rows.push({
      parentUuid: leaf,
      isSidechain: false,
      ...row,
      uuid: id,
      timestamp: new Date(clock).toISOString(),
      ...common,
    });
    leaf = id;
  };
  // One API response: its blocks become separate rows that share a message id and usage.
  const addResponse = (blocks, stopReason) => {
    const id = `msg_${hex(24)}`;
    const usage = {
      input_tokens: between(3, 900),
      cache_creation_input_tokens: between(0, 4000),
      cache_read_input_tokens: between(12_000, 150_000),
      output_tokens: between(40, 900),
      service_tier: "standard",
    };
    for (const block of blocks) {
      const message = { id, type: "message", role: "assistant", model: MODEL, content: [block] };
      addRow({
        type: "assistant",
        message: { ...message, stop_reason: stopReason, stop_sequence: null, usage },
      });
    }
  };
  const addToolCall = (promptId) => {
    const name = pick(["Bash", "Bash", "Read", "Read", "Grep", "Edit"]);
    const { input, content, result, failed = false } = TOOLS[name](cwd, outputBytes);
    const id = `toolu_${hex(24)}`;
    const lead =
      random() < 0.4
        ? [{ type: "text", text: `I'll check how \`${symbol()}\` behaves first.` }]
        : [];
    addResponse([...lead, { type: "tool_use", id, name, input }], "tool_use");
    const message = {
      role: "user",
      content: [{ tool_use_id: id, type: "tool_result", content, is_error: failed }],
    };
    addRow({
      type: "user",
      promptId,
      message,
      toolUseResult: result,
      sourceToolAssistantUUID: leaf,
    });
  };

  for (let turn = 1; turn <= turns; turn++) {
    const [promptId, prompt] = [uuid(), `Turn ${turn}: ${promptText()}`];
    addRow({
      type: "user",
      promptId,
      message: { role: "user", content: prompt },
      permissionMode: "default",
    });
    for (let calls = between(0, 3); calls > 0; calls--) addToolCall(promptId);

    let text = answerText();
    if (turn === Math.ceil(turns / 2)) text += `\n\nThis sits behind the ${RARE_WORD} flag.`;
    if (turn === turns) text += `\n\n${LAST_WORDS}`;
    addResponse([{ type: "text", text }], "end_turn");
    rows.push({ type: "last-prompt", lastPrompt: prompt, leafUuid: leaf, sessionId });
  }
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
