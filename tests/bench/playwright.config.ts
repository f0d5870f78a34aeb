import { defineConfig } from "@playwright/test";

// Playwright lends its fixtures and its choice of files by name. No row fails for being slow.
export default defineConfig({
  testDir: "rows",
  testMatch: "*.ts",
  outputDir: "../../build/bench/results",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: [["list"], ["./table.ts"]],
});
