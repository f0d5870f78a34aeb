import { says } from "../support/claude";
import { expect, gate, test } from "../support/world";

test("lost sessions are offered, and come back three at a time", async ({ world }) => {
  const [user, other] = await world.users("ada", "bob");
  world.model.script(says("go", "Half\n", gate()));
  const working = await user.start({ prompt: "go" });
  const shells = await Promise.all([1, 2, 3, 4, 5].map(() => user.startShell()));
  const [closed, dismissed, ...wanted] = shells;
  const others = await other.startShell();
  await working.item("answer");
  await closed.close();

  await world.instance.kill("keeper");
  await Promise.all([working, ...shells, others].map((session) => session.status("ended")));
  const { data } = await user.get("/lost-sessions");
  expect(data).toHaveLength(5);
  expect(data.filter((one) => one.ended_in_turn)).toMatchObject([{ id: working.id }]);

  const events = await user.events("");
  await user.post("/lost-sessions/dismiss", { session_ids: [dismissed.id] });
  expect(await user.post("/lost-sessions/resume")).toEqual({ count: 4 });
  await Promise.all([working, ...wanted].map((session) => session.status("idle")));
  const starting = new Set();
  const counts = events.all.map(({ data: { id, status } }) => {
    starting[status === "starting" ? "add" : "delete"](id);
    return starting.size;
  });
  expect(Math.max(...counts)).toBe(3);
  expect((await user.get("/lost-sessions")).data).toEqual([]);
  expect(others.row).toMatchObject({ status: "ended", resume_offer: "open" });

  expect(await world.instance.run("restart", "--all", "--resume")).toContain("resumed: 5");
  await expect
    .poll(async () => (await user.get("/sessions?live=true")).data)
    .toMatchObject(Array(4).fill({ status: "idle", starts: 3 }));
  expect((await other.get(others.path)).ended_at).toBeNull();
  expect(world.model.requests).toHaveLength(1);
});
