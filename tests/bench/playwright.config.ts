import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

// Playwright lends its fixtures and its choice of files by name. No row fails for being slow.
export default defineConfig({
  testDir: "rows",
  testMatch: "*.ts",
  outputDir: "../../build/bench/results",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  workers: 1,
  use: tests.use,
  reporter: [["list"], ["./table.ts"]],
});
