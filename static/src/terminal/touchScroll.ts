import type { Terminal } from "@xterm/xterm";

/** xterm.js scrolls only by wheel. A drag moves its history, once the frame can go no further. */
export function scrollByTouch(terminal: Terminal, frame: HTMLElement) {
  const { element } = terminal;
  let lastY = 0;

  element?.addEventListener("pointerdown", (event) => {
    lastY = event.clientY;
  });
  element?.addEventListener(
    "touchmove",
    ({ touches }) => {
      const y = touches[0]?.clientY ?? lastY;
      const rowHeight = element.clientHeight / terminal.rows;
      const lines = Math.trunc((lastY - y) / rowHeight);
      lastY -= lines * rowHeight;
      const frameEnd = frame.scrollHeight - frame.clientHeight;
      const frameCanMove = lines < 0 ? frame.scrollTop > 0 : frame.scrollTop < frameEnd - 1;
      if (!frameCanMove) terminal.scrollLines(lines);
    },
    { passive: true },
  );
}
