import type { Schemas } from "../api/types";
import { isPhone } from "../lib/viewport";
import { Sizer } from "./sizer";
import { scrollByTouch } from "./touchScroll";
import { Viewer, type ViewerState } from "./viewer";
import { WholeCharacters } from "./wholeCharacters";
import { openXterm } from "./xterm";

const FOCUS_REPORTS = new Set(["\x1b[I", "\x1b[O"]);
const MOUSE_REPORT = "\x1b[<";

export type ScreenState = ViewerState & {
  /** The terminal has another viewer's size. */
  misfit: boolean;
  /** The key bar's Ctrl applies to the next key. */
  ctrl: boolean;
};

export const NEW_SCREEN: ScreenState = { live: false, canType: false, misfit: false, ctrl: false };

type ScreenOptions = {
  session: string;
  frame: HTMLElement;
  /** Whether to fit the terminal to this viewer before they type. */
  fitAtOnce: boolean;
  onChange: (state: ScreenState) => void;
};

function withCtrl(text: string): string {
  return /^[ @-_a-z]$/.test(text) ? String.fromCharCode(text.charCodeAt(0) & 0x1f) : text;
}

function decode(base64 = ""): Uint8Array {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export type Screen = ReturnType<typeof openScreen>;

/** Joins xterm.js to a session's terminal. */
export function openScreen({ session, frame, fitAtOnce, onChange }: ScreenOptions) {
  const terminal = openXterm(frame, isPhone() ? 12 : 13);
  const sizer = new Sizer({ session, terminal, frame, onMisfit: (misfit) => change({ misfit }) });
  const viewer = new Viewer({ session, draw, onChange: change });
  const characters = new WholeCharacters();
  let state = NEW_SCREEN;
  let sized = false;
  let wantsFit = fitAtOnce;

  function change(changed: Partial<ScreenState>) {
    state = { ...state, ...changed };
    onChange(state);
    if (!wantsFit || !sized || !state.canType) return;
    wantsFit = false;
    sizer.claim();
  }

  function draw({ type, cols, rows, data }: Schemas["TerminalFrame"], drawn: () => void) {
    if (type === "snapshot") characters.forget();
    const bytes = characters.take(decode(data));
    if (type !== "snapshot" || !cols || !rows) return terminal.write(bytes, drawn);
    // Earlier writes are still queued, so the reset takes its turn behind them.
    terminal.write("\x18", () => {
      terminal.reset();
      sizer.adopt({ cols, rows });
      sized = true;
      change({});
    });
    terminal.write(bytes, () => {
      sizer.showCursor();
      drawn();
    });
  }

  function type(text: string) {
    // With several viewers, one's focus says nothing.
    if (FOCUS_REPORTS.has(text) || (state.live && !state.canType)) return;
    if (!text.startsWith(MOUSE_REPORT)) fit();
    viewer.keys.add(state.ctrl ? withCtrl(text) : text);
    if (state.ctrl) change({ ctrl: false });
  }

  function fit() {
    if (sized && state.canType) sizer.claim();
    else wantsFit = true;
  }

  terminal.onData(type);
  terminal.onBinary((bytes) => state.canType && viewer.keys.add(bytes, true));
  scrollByTouch(terminal, frame);

  return {
    fit,
    focus: () => terminal.focus(),
    toggleCtrl: () => change({ ctrl: !state.ctrl }),
    press(keys: string) {
      const arrow = keys.startsWith("\x1b[") && terminal.modes.applicationCursorKeysMode;
      terminal.input(arrow ? keys.replace("[", "O") : keys);
    },
    close() {
      viewer.close();
      sizer.close();
      terminal.dispose();
    },
  };
}
