import { runs, says } from "../support/claude";
import { gate } from "../support/model.mjs";
import { App } from "./support/app";
import { expect, test } from "./support/test";

test("a link shows the chat with no sign-in, does what it may, and says when it is revoked", async ({
  page,
  network,
  user,
  isMobile,
  world: { model },
}) => {
  const guest = new App(page, network.url, isMobile);
  model.script(
    runs("Fix the cart", "touch notes"),
    says("call_Fix_the_cart", "The cart is **fixed**."),
    says("Explain", "It rounded twice.\n", gate()),
  );
  const session = await user.start({ name: "Cart", prompt: "Fix the cart" });
  const share = (rights) => user.post(`${session.path}/links`, rights);
  await session.openAsk();

  await page.goto((await share({ access: "watch" })).url);
  await expect(guest.chat).toContainText("Fix the cart");
  await guest.hasStatus("Needs you");
  await expect(page.locator("main")).not.toContainText("touch notes");
  await expect(guest.box.or(guest.button("Stop"))).toHaveCount(0);

  const link = await share({ access: "drive", can_approve: true });
  await page.goto(link.url);
  await expect(guest.ask("Claude wants to run a command")).toContainText("touch notes");
  await expect(guest.button(/^Allow (for|and)/)).toHaveCount(0);
  await guest.isSound("shared");
  await guest.button("Allow").click();
  await expect(guest.chat).toContainText("The cart is fixed.");

  await guest.box.fill("Explain");
  await guest.button("Send").click();
  await expect(guest.chat).toContainText("It rounded twice.");
  await expect(page.getByText("is in the queue")).toHaveCount(0);
  await guest.button("Stop").click();
  await expect(guest.chat).toContainText("Stopped");
  await guest.hasStatus("Idle");
  await guest.isSound("shared-idle");

  await user.delete(`/links/${link.id}`);
  await expect(page.getByRole("heading")).toHaveText("This link does not work");
  await guest.isSound("shared-revoked");
});

test("a link watches a shell, also for its owner, and characters split between writes stay @desktop", async ({
  app,
  user,
}) => {
  const shell = await user.startShell();
  const split = (start, rest) => `printf '${start}'; read -s; printf '${rest}'`;
  await shell.type(`clear; ${split("a\\xe2\\x80", "\\xa6b")}; ${split("c\\xe2\\x80", "\\x94d")}\r`);
  await shell.screenShows(/^a$/);
  await app.page.goto((await user.post(`${shell.path}/links`, { access: "watch" })).url);

  // The first character is split by the snapshot's end, and the second by two frames.
  await expect(app.screen).toHaveText("a");
  await app.page.locator(".xterm textarea").press("Enter");
  await shell.type("\r");
  await expect(app.screen).toHaveText("a…bc");
  await shell.type("\r");
  await expect(app.screen).toContainText("a…bc—d");
  await app.isSound("shared-shell");
  await shell.close();
  await expect(app.page.getByText("The shell has ended")).toBeVisible();
});
