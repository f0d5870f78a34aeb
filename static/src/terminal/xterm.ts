import "@xterm/xterm/css/xterm.css";
import "./adoptedStyle";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";
import { IS_APPLE } from "../lib/keys";

const SCROLLBACK_LINES = 10_000;

const PALETTE = {
  black: "#2a2b33",
  red: "#f2777e",
  green: "#6bd192",
  yellow: "#e9c46a",
  blue: "#7aa7f7",
  magenta: "#c79bf2",
  cyan: "#62c9d6",
  white: "#d0d1d9",
  brightBlack: "#80828f",
  brightRed: "#ff9da2",
  brightGreen: "#92e6b1",
  brightYellow: "#f7dc94",
  brightBlue: "#a3c3ff",
  brightMagenta: "#dcbcff",
  brightCyan: "#92e0ea",
  brightWhite: "#ffffff",
  selectionBackground: "#5a61dd66",
};

/** Device attributes, status and cursor reports, mode requests and the version. */
const CSI_QUERIES = [
  { final: "c" },
  { prefix: ">", final: "c" },
  { final: "n" },
  { prefix: "?", final: "n" },
  { intermediates: "$", final: "p" },
  { prefix: "?", intermediates: "$", final: "p" },
  { prefix: ">", final: "q" },
];
const COLOUR_OSCS = [4, 10, 11, 12];

/** The server answers these once, however many are watching. */
function ignoreQueries({ parser }: Terminal) {
  for (const query of CSI_QUERIES) parser.registerCsiHandler(query, () => true);
  for (const osc of COLOUR_OSCS) parser.registerOscHandler(osc, (text) => text.includes("?"));
  parser.registerDcsHandler({ intermediates: "$", final: "q" }, () => true);
}

/** Whether a key is the program's, and not the browser's. */
function takesKey(terminal: Terminal, event: KeyboardEvent): boolean {
  if (event.shiftKey && event.key === "Escape") {
    terminal.blur();
    return false;
  }
  const copies = event.ctrlKey && event.key === "c" && terminal.hasSelection() && !IS_APPLE;
  // The next Ctrl+C interrupts.
  if (copies) setTimeout(() => terminal.clearSelection());
  return !copies;
}

export function openXterm(parent: HTMLElement, fontSize: number): Terminal {
  const tokens = getComputedStyle(parent);
  const terminal = new Terminal({
    allowProposedApi: true,
    fontFamily: tokens.getPropertyValue("--font-mono"),
    fontSize,
    scrollback: SCROLLBACK_LINES,
    theme: {
      ...PALETTE,
      background: tokens.getPropertyValue("--terminal"),
      foreground: tokens.getPropertyValue("--terminal-text"),
    },
    linkHandler: { activate: (_, url) => window.open(url, "_blank", "noopener,noreferrer") },
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.attachCustomKeyEventHandler((event) => takesKey(terminal, event));
  ignoreQueries(terminal);
  terminal.open(parent);
  return terminal;
}
