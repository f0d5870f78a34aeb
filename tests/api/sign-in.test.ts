import { request } from "node:http";
import { Instance } from "../support/instance";
import { expect, PASSWORD, test, World } from "../support/world";

/** fetch() does not let a caller choose the Host header. */
function statusWithHost(url, host) {
  return new Promise((resolve, reject) => {
    request(`${url}/api/v1/health`, { headers: { host } }, (reply) =>
      resolve(reply.resume().statusCode),
    )
      .on("error", reject)
      .end();
  });
}

test("the printed link makes one admin, once", async () => {
  const instance = await Instance.start();
  const world = await World.create(instance);
  try {
    const token = instance.setupLink.split("#")[1];
    const setUp = (fields) =>
      world.client().post("/setup", { token, password: PASSWORD, ...fields });
    await expect(setUp({ name: "eve", token: "cterm_guess" })).rejects.toMatchObject({
      status: 403,
    });
    await expect(setUp({ name: "ada", password: "short" })).rejects.toMatchObject({
      field: "password",
    });
    await expect(setUp({ name: "a da" })).rejects.toMatchObject({ field: "name" });

    const results = await Promise.allSettled([setUp({ name: "Ada" }), setUp({ name: "Bob" })]);

    const made = results.filter((result) => result.status === "fulfilled");
    expect(made).toMatchObject([
      { value: { admin: true, home: expect.stringMatching(/^\/home\//) } },
    ]);
    expect(await instance.sql("SELECT left(hash, 10) FROM passwords")).toBe("$argon2id$");
    expect(await instance.up()).not.toContain("/setup");
  } finally {
    world.model.close();
    await instance.stop();
  }
});

test("a sign-in is a cookie that scripts cannot read, and signing out ends it", async ({
  world,
}) => {
  const user = await world.user();
  const reply = await world
    .client()
    .fetch("POST", "/sign-in", { name: user.name, password: PASSWORD });
  const cookie = reply.headers.get("set-cookie");
  expect(cookie).toMatch(/; HttpOnly; SameSite=Strict/);
  expect(await world.instance.sql("SELECT * FROM credentials")).not.toContain(
    cookie.split(/[=;]/)[1],
  );
  const browser = world.client("", { cookie: `other=1; ${cookie.split(";")[0]}` });
  const [events, otherDevice] = [await browser.events(), await user.events()];

  await browser.post("/sign-out");

  expect(await events.until(() => events.ended)).toMatchObject({ status: 401 });
  await expect(browser.get("/me")).rejects.toMatchObject({ status: 401 });
  await otherDevice.next("access.changed");
});

test("failed sign-ins are throttled, and do not tell which names exist", async ({ world }) => {
  const [user, other] = await world.users("ada", "bob");
  const signIn = (name, password) =>
    world
      .client()
      .post("/sign-in", { name, password })
      .catch((error) => error);

  const failures = await Promise.all(Array.from({ length: 8 }, () => signIn(user.name, "wrong")));

  expect(failures.map((error) => error.status).sort()).toEqual([
    401, 401, 401, 401, 401, 429, 429, 429,
  ]);
  expect((await signIn(user.name, PASSWORD)).status).toBe(429);
  expect((await signIn(other.name, PASSWORD)).id).toBe(other.id);
  expect((await signIn("nobody", "wrong")).detail).toBe(
    failures.find((error) => error.status === 401).detail,
  );
});

test("requests from another site, or to another name, are refused", async ({ world }) => {
  const browser = await world.signIn(await world.user());
  const { url, port } = world.instance;
  const make = (headers) => browser.post("/tokens", { name: "x" }, headers);

  for (const origin of [
    "http://other.example",
    "null",
    `http://127.0.0.1:${port + 1}`,
    `${url}.example`,
  ]) {
    await expect(make({ origin })).rejects.toMatchObject({ status: 403 });
  }
  await expect(make({ "sec-fetch-site": "same-site" })).rejects.toMatchObject({ status: 403 });
  await make({ origin: url, "sec-fetch-site": "same-origin" });
  expect(await statusWithHost(url, `other.example:${port}`)).toBe(403);
  expect(await statusWithHost(url, `localhost:${port}`)).toBe(200);
  const forwarded = { "x-forwarded-user": "admin", "remote-user": "admin" };
  await expect(world.client().get("/me", forwarded)).rejects.toMatchObject({ status: 401 });
});

test("an API token is shown once, works until revoked, and makes no more", async ({ world }) => {
  const user = await world.user();
  const browser = await world.signIn(user);
  const make = () => browser.post("/tokens", { name: "CI" }, { "idempotency-key": "once" });
  const made = await make();
  expect(await make()).toEqual(made);
  const script = world.client(made.token);

  expect((await script.get("/me")).id).toBe(user.id);
  await expect(script.post("/tokens", { name: "more" })).rejects.toMatchObject({ status: 403 });
  const first = await browser.get("/tokens?limit=1");
  const second = await browser.get(`/tokens?limit=1&cursor=${first.next_cursor}`);
  expect([...first.data, ...second.data].map((token) => token.name).sort()).toEqual([
    "CI",
    "Command line",
  ]);
  expect(second.next_cursor).toBeNull();
  expect(JSON.stringify([first, second])).not.toContain(made.token);

  await browser.delete(`/tokens/${made.id}`);
  await expect(script.get("/me")).rejects.toMatchObject({ status: 401 });
});
