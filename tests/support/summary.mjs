// Adds up Meson's log, Playwright's report and the number of stray sanitizer reports.
import { readFileSync } from "node:fs";

const [unitLog, playwrightReport, strayReports] = process.argv.slice(2);

const programs = readFileSync(unitLog, "utf8").trim().split("\n").map(JSON.parse);
const unitPassed = programs.flatMap((program) => program.stdout.match(/^ok \d+/gm) ?? []).length;
const unitFailed = programs.filter((program) => program.result !== "OK").length;
const { stats, errors } = JSON.parse(readFileSync(playwrightReport, "utf8"));

const passed = unitPassed + stats.expected;
const failed = unitFailed + stats.unexpected + stats.flaky + errors.length + Number(strayReports);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
