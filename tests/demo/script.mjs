// The one turn that the demo's model plays: read a file, fix it, run the test.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PIECE_DELAY_MS = 25;
const FAULTY = "sum + item.price, 0";
const FIXED = "sum + item.price * item.quantity, 0";

const OPENING = `> **This is a demo.** A script stands in for the model, so every prompt gets this turn.

The shop's checkout charges too little for some orders. I'll:

1. read how the cart adds up,
2. fix it,
3. run the test.
`;

const DIAGNOSIS = `\`total\` adds each item's **price** and ignores its **quantity**, so three mugs cost as much as one.
`;

const SUMMARY = `## The total is right now

\`\`\`js
items.reduce((sum, item) => ${FIXED});
\`\`\`

| Order | Before | After |
|---|--:|--:|
| 1 teapot | $30 | $30 |
| 3 mugs | $12 | $36 |
| Both | $42 | $66 |

That ends the demo's turn. Open the **terminal** to see the same session as Claude Code draws it.
`;

const STOPPED = `That step was denied or failed, so I've stopped. Send any prompt to replay the demo.
`;

/** The result of one of this script's calls, unless a new prompt has come since. */
function lastResult({ body, texts }) {
  if (texts.length > 0) return undefined;
  const blocks = body.messages.flatMap((message) => message.content);
  return blocks.findLast((block) => block.type === "tool_result");
}

export function demoRule(project) {
  const file_path = join(project, "cart.mjs");
  const original = readFileSync(file_path);
  let calls = 0;
  const call = (tool, input) => ({ tool, id: `toolu_${tool}_${++calls}`, input });

  const start = () => {
    writeFileSync(file_path, original);
    return [{ text: OPENING }, call("Read", { file_path })];
  };
  const after = {
    Read: () => [
      { text: DIAGNOSIS },
      call("Edit", { file_path, old_string: FAULTY, new_string: FIXED }),
    ],
    Edit: () => [
      { text: "Now the test.\n" },
      call("Bash", { command: `node ${project}/check.mjs`, description: "Run the cart's test" }),
    ],
    Bash: () => [{ text: SUMMARY }],
  };

  const blocks = (request) => {
    const result = lastResult(request);
    if (!result) return start();
    return result.is_error ? [{ text: STOPPED }] : after[result.tool_use_id.split("_")[1]]();
  };
  return { when: () => true, blocks, delay: PIECE_DELAY_MS, keep: true };
}
