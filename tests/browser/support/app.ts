import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The web app in one tab, by the names that a user sees. */
export class App {
  constructor(
    readonly page: Page,
    readonly url: string,
    readonly phone: boolean,
  ) {}

  get list() {
    return this.page.getByRole("navigation", { name: "Sessions" });
  }
  get head() {
    return this.page.locator(".view-head");
  }
  get chat() {
    return this.page.getByRole("log", { name: "Conversation" });
  }
  get box() {
    return this.page.getByRole("textbox", { name: "Prompt", exact: true });
  }
  get queue() {
    return this.page.getByRole("region", { name: "Waiting prompts" });
  }
  get screen() {
    return this.page.locator(".xterm-rows");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  ask(title: string | RegExp) {
    return this.chat.getByRole("region", { name: title });
  }

  async goto(path = "") {
    await this.page.goto(`${this.url}/${path}`);
  }

  async open(session: { id: string }) {
    await this.goto(`sessions/${session.id}`);
  }

  async send(text: string) {
    await this.box.fill(text);
    await this.box.press("Enter");
  }

  async hasStatus(word: string) {
    await expect(this.head.locator(".status")).toHaveText(word);
  }

  async choose(menu: string | RegExp, item: string) {
    await this.button(menu).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
  }

  async signIn(name: string, password: string, action = "Sign in") {
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Password").fill(password);
    await this.button(action).click();
  }

  /** Presses a terminal key as this device would: on the key bar, or on the keyboard. */
  async pressInTerminal(key: "Up" | "Down" | "Enter") {
    if (this.phone) return await this.button(key).tap();
    await this.page.locator(".xterm textarea").press(key === "Enter" ? key : `Arrow${key}`);
  }

  async runInTerminal(command: string) {
    await this.page.locator(".xterm textarea").pressSequentially(command);
    await this.pressInTerminal("Enter");
  }

  /** Checks the view in light and dark with axe, and that nothing sticks out sideways. */
  async isSound(name: string) {
    const { page } = this;
    await page.evaluate(AXE);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const folder = process.env.CTERM_TEST_SCREENSHOTS;
      const device = this.phone ? "phone" : "desktop";
      if (folder) await page.screenshot({ path: `${folder}/${name}-${device}-${colorScheme}.png` });
      expect.soft(await page.evaluate(seriousFaults), `${name}, ${colorScheme}`).toEqual([]);
    }
    expect.soft(await page.evaluate(controlsOffScreen), name).toEqual([]);
  }
}

async function seriousFaults() {
  // Programs choose the terminal's colours.
  const { violations } = await axe.run(
    { exclude: ".xterm-rows" },
    { preload: false, resultTypes: ["violations"] },
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

function controlsOffScreen() {
  return [...document.querySelectorAll("button, a, input, select")]
    .filter((control) => control.getBoundingClientRect().right > innerWidth + 1)
    .map((control) => control.outerHTML);
}
