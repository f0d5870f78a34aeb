import { PASSWORD } from "../support/world";
import { expect, test } from "./support/test";

test("a token works until it is revoked, and the theme is remembered", async ({ app, network }) => {
  const { page } = app;
  await app.goto();
  await expect(page.getByText("Start your first session")).toBeVisible();
  await app.isSound("welcome");

  await app.choose(/^Account/, "API tokens");
  await page.getByLabel("Token name").fill("Nightly build");
  await app.button("Create token").click();
  const token = await page.locator(".new-token code").innerText();
  await app.button("Copy token").click();
  await expect(app.button("Copied")).toBeVisible();
  await app.isSound("tokens");

  const headers = { authorization: `Bearer ${token}` };
  const status = async () => (await fetch(`${network.url}/api/v1/me`, { headers })).status;
  expect(await status()).toBe(200);
  await page.getByRole("listitem").filter({ hasText: "Nightly build" }).getByText("Revoke").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect.poll(status).toBe(401);

  await app.goto();
  await app.choose(/^Account/, "Dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("signing out ends every tab, and signing in returns to the same address", async ({
  app,
  context,
  user,
}) => {
  await app.goto();
  const other = await context.newPage();
  await other.goto(`${app.url}/tokens`);
  await expect(other.getByRole("heading", { name: "API tokens" })).toBeVisible();

  await app.page.bringToFront();
  await app.choose(/^Account/, "Sign out");
  await expect(other.getByText("Sign in to cterm")).toBeVisible();
  await expect(app.page.getByText("Sign in to cterm")).toBeVisible();

  await app.goto("tokens");
  await app.signIn(user.name, "not the password");
  await expect(app.page.getByRole("alert")).toContainText(/password/);
  await app.isSound("sign-in");
  await app.signIn(user.name, PASSWORD);
  await expect(app.page.getByRole("heading", { name: "API tokens" })).toBeVisible();
});

// A phone has no such keys.
test("single keys open the shortcuts and the dialogs, but not while typing", {
  tag: "@desktop",
}, async ({ app }) => {
  const { page } = app;
  await app.goto();
  await expect(app.list).toBeVisible();

  for (const [key, name] of [
    ["?", "Keyboard shortcuts"],
    ["t", "New shell"],
    ["n", "New Claude session"],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("dialog", { name })).toBeVisible();
    if (key === "?") await app.isSound("shortcuts");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  }

  await app.goto("tokens");
  await page.getByLabel("Token name").pressSequentially("nt?");
  await expect(page.getByLabel("Token name")).toHaveValue("nt?");
});
