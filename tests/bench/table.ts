import { cpus, loadavg } from "node:os";
import type { Figure } from "./bench";

const HEADINGS = ["Work", "cterm", "Peer", "Ratio", "Target", "Met"];

/** JSON has made null of an infinite figure. */
const rounded = (value) => Number((value ?? Infinity).toPrecision(3)).toLocaleString("en");

function verdict({ value, unit, peer, target }: Figure) {
  if (!target) return ["", ""];
  const [bound, limit] = Object.entries(target)[0];
  const isRatio = bound.startsWith("ratio");
  const isCeiling = bound.endsWith("Max");
  const measured = isRatio ? value / peer?.value : (value ?? Infinity);
  const isMet = isCeiling ? measured <= limit : measured >= limit;
  const text = `${isCeiling ? "≤" : "≥"} ${limit}${isRatio ? "x" : ` ${unit}`}`;
  if (Number.isNaN(measured)) return [text, "unknown"];
  return [text, isMet ? "yes" : "**no**"];
}

function cells(figure: Figure) {
  const { work, value, unit, peer } = figure;
  const amount = (number) => `${rounded(number)} ${unit}`;
  const beside = peer?.missing
    ? [`${peer.name} is missing: ${peer.missing}`, ""]
    : peer && [`${peer.name} ${amount(peer.value)}`, `${rounded(value / peer.value)}x`];
  return [work, amount(value), ...(beside ?? ["", ""]), ...verdict(figure)];
}

/** Prints every row's figures as one Markdown table. */
export default class Table {
  private readonly rows = [];
  private readonly loadAtStart = loadavg()[0];

  onTestEnd(_test, result) {
    const figures = result.attachments.filter(({ name }) => name === "figure");
    this.rows.push(...figures.map(({ body }) => cells(JSON.parse(body))));
  }

  onEnd() {
    const all = [HEADINGS, ...this.rows];
    const widths = HEADINGS.map((_, column) => Math.max(...all.map((row) => row[column].length)));
    const line = (row) =>
      `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
    const rule = widths.map((width) => "-".repeat(width));
    console.log(`\n${[HEADINGS, rule, ...this.rows].map(line).join("\n")}\n`);
    console.log(
      `${cpus().length} cores of ${cpus()[0].model}, Node.js ${process.versions.node}, ` +
        `load average ${this.loadAtStart.toFixed(1)} at the start.`,
    );
  }
}
