import { gate } from "../support/model.mjs";
import { expect, test } from "./support/test";

const HOSTILE = `<script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">

![pixel](http://127.0.0.1:9/pixel.png) [script](javascript:window.hacked=1) [local](/tokens)
[docs](https://example.com/docs)

| Left | Right |
|:--|--:|
| a | b |

\`\`\`html" onmouseover="window.hacked = 1
<b>bold</b>
\`\`\`

\`\`\`js
const safe = "</code><img src=x>";
\`\`\`
`;

test("markdown is drawn, and whatever else a text holds stays text", async ({
  app,
  user,
  world: { model },
}) => {
  const { chat } = app;
  model.script({ when: "<i>Begin</i>", blocks: [{ text: HOSTILE }] });
  await app.open(await user.start({ prompt: "<i>Begin</i>", name: "<b>Name</b>" }));

  await expect(chat.locator(".hljs-keyword")).toHaveText("const");
  await expect(chat).toContainText("<i>Begin</i>");
  await expect(chat).toContainText("<script>window.hacked = 1</script>");
  await expect(app.head).toContainText("<b>Name</b>");
  await expect(chat.getByRole("cell", { name: "b" })).toHaveCSS("text-align", "right");
  await expect(chat.locator("img, script, b, i, [onmouseover]")).toHaveCount(0);
  await expect(chat.getByRole("link")).toHaveText(["pixel", "docs"]);
  expect(await app.page.evaluate(() => window.hacked)).toBeUndefined();
});

test("the chat follows streaming text, and holds still once the reader has scrolled up", async ({
  app,
  user,
  world: { model },
}) => {
  const { chat } = app;
  const lines = (word: string) =>
    Array.from({ length: 50 }, (_, index) => `${word} ${index + 1}.\n\n`).join("");
  const [first, second] = [gate(), gate()];
  model.script({
    when: "Begin",
    blocks: [{ text: [first, lines("Early"), second, lines("Late")] }],
  });
  await app.open(await user.start({ prompt: "Begin" }));
  await expect(chat).toContainText("Begin");
  first.open();
  await expect(chat.getByText("Early 50.")).toBeInViewport();

  await chat.evaluate((scroller) => scroller.scrollBy(0, -500));
  await expect(app.button("Go to the end")).toBeVisible();
  const before = await chat.getByText("Early 25.").boundingBox();
  second.open();
  await app.hasStatus("Idle");
  await expect(chat).toContainText("Late 50.");
  expect(await chat.getByText("Early 25.").boundingBox()).toEqual(before);
});

test("Read, Edit, Write and Bash each have their card, and a long output opens whole", async ({
  app,
  user,
  world: { model },
}) => {
  const { chat } = app;
  const session = await user.start();
  const file_path = `${user.folder}/notes.txt`;
  const calls = [
    { tool: "Write", input: { file_path, content: "apples\npears\n" } },
    { tool: "Read", input: { file_path } },
    { tool: "Edit", input: { file_path, old_string: "pears", new_string: "plums" } },
    { tool: "Bash", input: { command: "seq 5000" } },
  ];
  const rules = calls.map((call, index) => ({
    when: index === 0 ? "Begin" : `toolu_${index - 1}`,
    blocks: [{ ...call, id: `toolu_${index}` }],
  }));
  model.script(...rules);
  await app.open(session);
  await app.send("Begin");

  await expect(app.ask("Claude wants to write notes.txt")).toContainText("apples");
  await app.button("Allow").click();
  const edit = app.ask("Claude wants to edit notes.txt");
  await expect(edit.locator(".diff-line")).toHaveText(["-pears", "+plums"]);
  await app.isSound("permission");
  await app.button("Allow").click();
  await expect(chat.locator(".turn-line")).toContainText("Done");

  await app.button(/^Read notes.txt/).click();
  await expect(chat.locator(".line-numbers")).toContainText("1\n2");
  await app.button("Edit notes.txt +1 −1 allowed").click();
  await expect(chat.locator(".diff-line")).toHaveText(["1 apples", "2-pears", "2+plums"]);
  await app.button("Bash seq 5000").click();
  await expect(chat).toContainText("2499 2500 2501");
  await expect(chat).toContainText("4999 5000");
  await app.isSound("tools");
});
