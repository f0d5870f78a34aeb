import { randomUUID } from "node:crypto";
import { Random } from "../support/random";
import { expect, test } from "../support/world";

test("bad input gets an error that names the cause, and no process dies", async ({ world }) => {
  const user = await world.user();
  const session = await user.start();
  const parts = await world.instance.parts();
  const prompts = `${session.path}/prompts`;
  const cases = [
    ["POST", prompts, '{"text": "a', 400, /malformed at line 1/],
    [
      "POST",
      prompts,
      Buffer.from('{"text": "\xff\xfe"}', "latin1"),
      400,
      /not valid UTF-8 at byte/,
    ],
    ["POST", prompts, '{"text": "\\ud800"}', 400, /invalid Unicode/],
    ["POST", prompts, "[".repeat(3000), 400, /depth/],
    ["POST", prompts, `[${"{},".repeat(1e6)}{}]`, 413, /more than 5000 values/],
    ["PUT", `${session.path}/size`, `{"cols": ${"9".repeat(30)}}`, 422, /cols must be a whole/],
    ["POST", "/terminal/acks", { ticket: `${randomUUID()}.x`, frame: 1 }, 404, /ticket/],
    ["POST", prompts, "[]", 422, /JSON object/],
    ["POST", prompts, "", 422, /text is required/],
    ["POST", prompts, { text: "a\u0000b" }, 422, /text must not contain a NUL/],
    ["POST", prompts, { text: 7 }, 422, /text must be a string/],
    ["POST", prompts, { text: " \n\u0007" }, 422, /must not be blank/],
    ["POST", prompts, { text: "a", txet: "b" }, 422, /txet is not a field/],
    ["POST", prompts, { text: "a", send_at: "tomorrow" }, 422, /send_at must be a time/],
    ["POST", prompts, { text: "a".repeat(200_001) }, 422, /the limit is 200000/],
    ["POST", prompts, Buffer.alloc(17 << 20, " "), 413, /16 MiB/],
    ["POST", "/sessions", { kind: "vim", folder: "~" }, 422, /kind must be one of/],
    ["POST", "/sessions", { kind: "claude" }, 422, /folder or a project_id/],
    ["POST", "/profiles", { name: "x", env: { "A=B": "c" } }, 422, /A=B is not the name/],
    ["PUT", `${session.path}/size`, { cols: 0, rows: 1e9 }, 422, /cols must be a whole number/],
    ["GET", "/sessions?limit=many", undefined, 422, /limit must be a whole number/],
    ["GET", "/sessions?cursor=x", undefined, 422, /cursor must be/],
    ["GET", "/sessions?limt=1", undefined, 422, /limt is not a parameter/],
    ["GET", "/folders?path=%00", undefined, 422, /NUL/],
    ["GET", "/folders?path=%ff", undefined, 422, /not valid UTF-8/],
    ["GET", "/sessions/7", undefined, 404, /not a UUID/],
    ["GET", `/sessions/${randomUUID()}`, undefined, 404, /no such session/],
    ["DELETE", "/sessions", undefined, 405, /only GET, POST/],
  ];

  for (const [method, path, body, status, cause] of cases) {
    const reply = await user.fetch(method, path, body);
    expect(reply.headers.get("content-type")).toBe("application/problem+json");
    expect.soft(await reply.json()).toMatchObject({ status, detail: expect.stringMatching(cause) });
  }

  expect(await world.instance.parts()).toEqual(parts);
  await session.turnOf(await user.post(prompts, '\ufeff{"text": "\'); DROP TABLE items; --"}\r\n'));
  expect(session.outline[0]).toBe("prompt: '); DROP TABLE items; --");
});

const ODD_VALUES = [
  ...[
    null,
    true,
    0,
    -1,
    1.5,
    2 ** 53,
    "",
    " ",
    "0",
    "x",
    "é项🥲",
    "'\"\\%_",
    "a\u0000",
    "../..",
    "-x",
  ],
  ...[
    "0001-01-01T00:00:00Z",
    "9999-12-31T23:59:59-15:59",
    "x".repeat(5000),
    [],
    [[]],
    {},
    { a: "b" },
  ],
];

test("no request that is made up from the OpenAPI document is a server error", async ({
  world,
}) => {
  const user = await world.user();
  const session = await user.start();
  const random = new Random(1);
  const valueFor = (schema) => {
    if (random.int(1, 3) === 1) return random.pick(ODD_VALUES);
    if (schema.enum) return random.pick(schema.enum);
    if (schema.format === "uuid")
      return random.pick([session.id, session.id.toUpperCase(), user.id]);
    return { integer: schema.maximum, boolean: true }[schema.type] ?? random.pick(ODD_VALUES);
  };
  const someOf = (entries, required) =>
    entries
      .filter(([name]) => required.includes(name) || random.int(1, 3) === 1)
      .map(([name, schema]) => [name, valueFor(schema)]);

  // Signing in is left out, since its failures would throttle other tests.
  const paths = Object.entries(world.contract.document.paths).filter(
    ([path]) => path !== "/sign-in",
  );
  for (const [template, verbs] of paths) {
    for (const [verb, { parameters, requestBody }] of Object.entries(verbs)) {
      const schema = requestBody?.content["application/json"]?.schema;
      const inQuery = parameters.filter((entry) => entry.in === "query");
      const required = inQuery.filter((entry) => entry.required).map((entry) => entry.name);
      for (let round = 0; round < (schema || inQuery.length ? 20 : 1); round++) {
        const query = new URLSearchParams(
          someOf(
            inQuery.map((entry) => [entry.name, entry.schema]),
            required,
          ),
        );
        const path = `${template.replace(/{\w+}/g, session.id)}?${query}`;
        const body =
          schema && Object.fromEntries(someOf(Object.entries(schema.properties), schema.required));
        const reply = await user.fetch(verb.toUpperCase(), path, body);
        await reply.body?.cancel();
        expect(reply.status, `${verb} ${path} ${JSON.stringify(body)}`).toBeLessThan(500);
      }
    }
  }
});
