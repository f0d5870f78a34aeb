import unicode11 from "@xterm/addon-unicode11";
import headless from "@xterm/headless";

/** xterm.js as the browser sets it up. Its public API hides most state, so this looks inside. */
export class Viewer {
  title = "";
  replies = "";

  constructor(cols, rows) {
    const options = { cols, rows, scrollback: 10_000, allowProposedApi: true, logLevel: "off" };
    this.terminal = new headless.Terminal(options);
    this.terminal.loadAddon(new unicode11.Unicode11Addon());
    this.terminal.unicode.activeVersion = "11";
    this.terminal.onTitleChange((title) => {
      this.title = title;
    });
    this.terminal.onData((reply) => {
      this.replies += reply;
    });
    this.core = this.terminal._core;
    // xterm.js forgets a link's address when reflow or erasing moves it off its first line.
    this.core._oscLinkService._removeMarkerFromLink = () => {};
  }

  write(bytes) {
    this.core._inputHandler.parse(bytes);
    return this;
  }

  /** Resizes, then drops what xterm.js keeps out of sight and the model does not. */
  resize(cols, rows) {
    if (cols === this.core.cols && rows === this.core.rows) return;
    this.terminal.resize(cols, rows);
    const { normal, alt, active } = this.core.buffers;
    if (active === normal) alt.clear();

    for (const buffer of [normal, alt]) {
      const blank = buffer.getNullCell();
      for (let index = 0; index < buffer.lines.length; index++) {
        const line = buffer.lines.get(index);
        line.resize(cols, blank);
        if (line.getWidth(cols - 1) === 2) line.setCell(cols - 1, blank);
      }
    }
  }
}
