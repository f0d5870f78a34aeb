import * as fs from "node:fs";
import { join } from "node:path";
import { expect, gate, test } from "../support/world";

test("a turn streams in, and ends with its cards in the transcript's order", async ({ world }) => {
  const user = await world.user();
  const file = join(user.folder, "a.txt");
  const pause = gate();
  world.model.script(
    {
      when: "Change two",
      blocks: [
        { thinking: "Read it first." },
        { text: ["I will look\nat **a.txt**\n", pause, "and edit it."] },
        { tool: "Read", id: "toolu_read", input: { file_path: file } },
      ],
    },
    {
      when: "toolu_read",
      blocks: [
        {
          tool: "Edit",
          id: "toolu_edit",
          input: { file_path: file, old_string: "two", new_string: "2" },
        },
      ],
    },
    { when: "toolu_edit", blocks: [{ text: "Done." }] },
  );
  const session = await user.start({ prompt: "Change two to 2" });

  const streamed = await session.item("answer", (item) => item.text.includes("**a.txt**"));
  expect(streamed).toMatchObject({ turn: 1, data: { streaming: true } });
  expect(session.row.status).toBe("working");
  pause.open();

  const ask = await session.openAsk();
  await session.status("needs_you");
  expect(fs.readFileSync(file, "utf8")).toBe("one\ntwo\n");
  await session.answer(ask, "allow");
  await session.status("idle");

  expect(fs.readFileSync(file, "utf8")).toBe("one\n2\n");
  expect(session.outline).toEqual([
    "prompt: Change two to 2",
    "thinking: Read it first.",
    "answer: I will look\nat **a.txt**\nand edit it.",
    "tool: Read a.txt",
    "tool: Edit a.txt",
    "ask: allow",
    "answer: Done.",
    "turn_end: done",
  ]);
  const [prompt, , answer, read, edit, settled] = session.items;
  expect(prompt.data.author).toBe(user.name);
  expect(answer).toMatchObject({ id: streamed.id, data: {} });
  expect(read.data).toMatchObject({ status: "done", output: "one\ntwo\n", line_count: 2 });
  expect(edit.data).toMatchObject({
    added: 1,
    removed: 1,
    patch: [{ lines: [" one", "-two", "+2"] }],
  });
  expect(settled.data).toMatchObject({ tool_item_id: edit.id, outcome: { by: user.name } });

  const end = await session.item("turn_end", (item) => item.data.cost_usd > 0);
  await session.until(() => session.row.stats.cost_usd === end.data.cost_usd);
  await session.until(() => session.row.name === "Mock title");
});
