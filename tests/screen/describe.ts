// Writes xterm.js's state the way describe.c writes the model's, with the bits of cell.h.

const COLOR_BITS = 0x3ffffff;
const COLOR_RGB = 0x3000000;
const UNDERLINE_FLAG = 0x10000000;
const MOUSE_MODES = { X10: 9, VT200: 1000, DRAG: 1002, ANY: 1003, SGR: 1006, SGR_PIXELS: 1016 };
const CURSOR_STYLES = { block: 2, underline: 4, bar: 6 };
const PLAIN = "{0 0 }";

// Under a palette's index lie the remains of an earlier RGB value.
const color = (word) => word & ((word & COLOR_RGB) === COLOR_RGB ? COLOR_BITS : COLOR_RGB | 0xff);
const bit = (value) => Number(Boolean(value));
const flags = (values) => values.reduce((sum, value, at) => sum + bit(value) * 2 ** (26 + at), 0);

function colorWords(style, underline) {
  const fg = flags([
    style.isBold(),
    style.isDim(),
    style.isItalic(),
    style.isBlink(),
    style.isInverse(),
    style.isInvisible(),
  ]);
  const bg = flags([style.isStrikethrough(), style.isOverline()]) + underline * 2 ** 28;
  return [fg + color(style.fg), bg + color(style.bg)].map((word) => word.toString(16)).join(" ");
}

function underlineColor(word) {
  // SGR 59 leaves all bits set.
  if (word === 0 || word === COLOR_BITS) return "";
  if (word < COLOR_RGB) return `;5;${word & 0xff}`;
  return `;2;${(word >> 16) & 0xff};${(word >> 8) & 0xff};${word & 0xff}`;
}

function describeStyle(core, style) {
  if (style.fg === 0 && style.bg === 0) return PLAIN;
  const extended = style.hasExtendedAttrs() ? style.extended : undefined;
  const underline = style.fg & UNDERLINE_FLAG ? ((extended?._ext ?? 0) >> 26) & 7 || 1 : 0;
  const lineColor = underline && extended ? underlineColor(extended.underlineColor) : "";
  const link = extended?.urlId && core._oscLinkService.getLinkData(extended.urlId);
  const linkText = link ? `${link.id ? `id=${link.id}` : ""};${link.uri}` : "";
  return `{${colorWords(style, underline)}${lineColor} ${linkText}}`;
}

function describeCell(core, cell) {
  const text = cell.getChars();
  if (!text && cell.getWidth() === 1) {
    return { style: `{0 ${color(cell.bg).toString(16)} }`, text: "∅" };
  }
  const style = describeStyle(core, cell);
  if (!text) return { style, text: "‹" };
  return { style, text: cell.getWidth() === 0 ? `◌${text}` : text };
}

function describeLine(core, line, scratch) {
  let out = line.isWrapped ? "↪" : "|";
  let end = out.length;
  let style = PLAIN;
  for (let col = 0; col < core.cols; col++) {
    const cell = describeCell(core, line.loadCell(col, scratch));
    out += cell.style === style ? cell.text : cell.style + cell.text;
    style = cell.style;
    if (cell.text !== "∅" || style !== PLAIN) end = out.length;
  }
  return out.slice(0, end);
}

function charsetName(charset) {
  if (!charset) return "B";
  return charset.q ? "0" : "A";
}

function describeBuffer({ core, terminal }, buffer) {
  const scratch = terminal.buffer.active.getNullCell();
  const lines = [];
  for (let index = 0; index < buffer.ybase + core.rows; index++) {
    lines.push(describeLine(core, buffer.lines.get(index), scratch));
  }

  const stops = Object.keys(buffer.tabs).filter((col) => col > 0 && col < core.cols);
  const tabs = ["tabs", ...stops].join(" ");
  const savedCol = Math.min(buffer.savedX, core.cols - 1);
  const savedRow = Math.min(Math.max(buffer.savedY - buffer.ybase, 0), core.rows - 1);
  const savedPen = buffer.savedCurAttrData;
  const savedStyle = colorWords(savedPen, bit(savedPen.fg & UNDERLINE_FLAG));
  return [
    ...lines,
    `row ${buffer.y}, region ${buffer.scrollTop}-${buffer.scrollBottom}, ${tabs}`,
    `saved ${savedCol},${savedRow} ${savedStyle} ${charsetName(buffer.savedCharset)}`,
  ];
}

function describeModes({ core, terminal }) {
  const { modes, options } = terminal;
  const { cursorStyle, cursorBlink } = core.coreService.decPrivateModes;
  const { activeProtocol, activeEncoding } = core.coreMouseService;
  const list = (values) =>
    Object.entries(values)
      .map(([name, value]) => `${name} ${typeof value === "boolean" ? bit(value) : value}`)
      .join(", ");

  return [
    list({
      insert: modes.insertMode,
      newline: options.convertEol,
      "cursor keys": modes.applicationCursorKeysMode,
      keypad: modes.applicationKeypadMode,
      paste: modes.bracketedPasteMode,
    }),
    list({
      origin: modes.originMode,
      wrap: modes.wraparoundMode,
      "reverse wrap": modes.reverseWraparoundMode,
      synchronized: modes.synchronizedOutputMode,
    }),
    list({
      focus: modes.sendFocusMode,
      mouse: `${MOUSE_MODES[activeProtocol] ?? 0} ${MOUSE_MODES[activeEncoding] ?? 0}`,
    }),
    list({
      "cursor visible": !core.coreService.isCursorHidden,
      blink: options.cursorBlink,
      style: cursorStyle ? CURSOR_STYLES[cursorStyle] - bit(cursorBlink) : 0,
    }),
  ];
}

export function describeViewer(viewer) {
  const { core } = viewer;
  const { normal, alt, active } = core.buffers;
  const { glevel, _charsets: charsets } = core._charsetService;
  return [
    ...describeBuffer(viewer, normal),
    ...(active === alt ? describeBuffer(viewer, alt) : []),
    `column ${active.x}, pen ${describeStyle(core, core._inputHandler.getAttrData())}`,
    `charset ${glevel} of ${[0, 1, 2, 3].map((slot) => charsetName(charsets[slot])).join("")}`,
    ...describeModes(viewer),
    `title ${viewer.title}`,
  ].join("\n");
}
