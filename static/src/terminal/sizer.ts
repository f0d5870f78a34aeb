/*
 * A terminal has one size for all who watch it. The viewer that last claimed it keeps it fitted
 * to its own frame; the others shrink their font, and scroll what still does not fit.
 */
import type { Terminal } from "@xterm/xterm";
import { api, call, inSession } from "../api/client";

const FONT_PX_MIN = 8;
const SETTLE_MS = 120;
const COLS = { min: 20, max: 500 };
const ROWS = { min: 4, max: 200 };

type Size = { cols: number; rows: number };

const clamp = (value: number, { min, max }: { min: number; max: number }) =>
  Math.max(min, Math.min(Math.floor(value), max));
const isSame = (a: Size, b: Size) => a.cols === b.cols && a.rows === b.rows;

type SizerOptions = {
  session: string;
  terminal: Terminal;
  frame: HTMLElement;
  onMisfit: (misfit: boolean) => void;
};

export class Sizer {
  private readonly observer = new ResizeObserver(() => this.onFrameResize());
  private readonly fontPx: number;
  private readonly cell: { width: number; height: number };
  private claimed = false;
  /** Sizes that this viewer has asked for and not yet seen. */
  private asked: Size[] = [];
  private timer?: number;

  constructor(private readonly options: SizerOptions) {
    const { terminal } = options;
    const { width, height } = this.screenBox();
    this.fontPx = terminal.options.fontSize ?? 0;
    this.cell = { width: width / terminal.cols, height: height / terminal.rows };
    this.observer.observe(options.frame);
  }

  close() {
    clearTimeout(this.timer);
    this.observer.disconnect();
  }

  claim() {
    if (this.claimed) return;
    this.claimed = true;
    this.request();
    this.scale();
  }

  /** A snapshot has this size. */
  adopt(size: Size) {
    const { terminal } = this.options;
    const own = this.asked.findIndex((asked) => isSame(asked, size));
    if (own >= 0) this.asked = this.asked.slice(own + 1);
    else if (!isSame(terminal, size)) this.claimed = false;
    terminal.resize(size.cols, size.rows);
    this.scale();
  }

  /** Scrolls a screen that is larger than its frame to the cursor's row. */
  showCursor() {
    const { frame, terminal } = this.options;
    if (frame.scrollHeight <= frame.clientHeight) return;
    const rowHeight = this.screenBox().height / terminal.rows;
    const bottom = (terminal.buffer.active.cursorY + 1) * rowHeight;
    frame.scrollTop = Math.max(
      bottom - frame.clientHeight,
      Math.min(frame.scrollTop, bottom - rowHeight),
    );
  }

  private screenBox(): DOMRect {
    const screen = this.options.frame.querySelector(".xterm-screen") as Element;
    return screen.getBoundingClientRect();
  }

  private fitting(): Size {
    const { offsetWidth, offsetHeight } = this.options.frame;
    return {
      cols: clamp(offsetWidth / this.cell.width, COLS),
      rows: clamp(offsetHeight / this.cell.height, ROWS),
    };
  }

  private onFrameResize() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.claimed && this.request(), SETTLE_MS);
    this.scale();
    this.showCursor();
  }

  private request() {
    const body = this.fitting();
    if (isSame(body, this.asked.at(-1) ?? this.options.terminal)) return;
    this.asked.push(body);
    call(api.PUT("/sessions/{session}/size", { ...inSession(this.options.session), body })).catch(
      () => {
        // The Fit button comes back, and the next key tries again.
        this.asked = [];
        this.claimed = false;
        this.scale();
      },
    );
  }

  private scale() {
    const { terminal, onMisfit } = this.options;
    const fitting = this.fitting();
    const ratio = this.claimed ? 1 : Math.min(fitting.cols / terminal.cols, 1);
    terminal.options.fontSize = Math.max(Math.floor(this.fontPx * ratio), FONT_PX_MIN);
    onMisfit(!this.claimed && !isSame(fitting, terminal));
  }
}
