import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

const launchOptions = {
  executablePath: chromium,
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
};

export default defineConfig({
  outputDir: process.env.CTERM_TEST_OUTPUT ?? "../build/test-results",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions },
  projects: [
    { name: "screen", testDir: "screen" },
    { name: "api", testDir: "api" },
    { name: "faults", testDir: "faults" },
    {
      name: "desktop",
      testDir: "browser",
      grepInvert: /@phone/,
      use: { viewport: { width: 1440, height: 900 } },
    },
    {
      name: "phone",
      grepInvert: /@desktop/,
      testDir: "browser",
      use: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
    },
  ],
});
