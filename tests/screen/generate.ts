// Random terminal output. It steers round the differences that docs/screen-model.md lists.

const CSI = "\x1b[";
const LETTERS = [..."abcjklmqx#~ XYZ01"];
const CHARACTERS = [..."é─…中文字😀🥲", "e\u0301", "❤\ufe0f", "👩\u200d💻", "中\u0301\u0302"];
const SWITCHES = [1, 9, 12, 25, 45, 66, 1000, 1002, 1003, 1004, 1005, 1006, 1016, 2004, 2026];
const QUERIES = ["c", "0c", "1c", ">c", "5n", "6n", "?6n", "?5n", ">q", "?u", "18t"];
const ODDITIES = [
  ...["\x00", "\x07", "\x7f", "\ufeff", "\x18", "\u009b1m", "\u0085", "\x1b_app\x1b\\"],
  ...["\x1bP1;2|data\x1b\\", "\x1b]777;notify;hi\x07", "\x1b]2;cancelled\x18", "\x1b]x\x07"],
  ...[">4;2m", "1?m", "3\r1m", "1;é", "2 !q", "3\x1a", ">1u"].map((rest) => CSI + rest),
  `${CSI}${"1;".repeat(40)}3m`,
];

const ASCII_CHARSETS = `${CSI}?2h`;

const ascii = (random, max) => random.some(1, max, () => random.pick(LETTERS)).join("");
const text = (random) =>
  random.some(1, 8, () => (random.int(0, 1) ? ascii(random, 5) : random.pick(CHARACTERS))).join("");
const amount = (random) => random.pick(["", 0, 1, 1, 2, 3, random.int(1, 12), random.int(1, 300)]);
const onOrOff = (random) => random.pick(["h", "l"]);

function extendedColor(random) {
  const [r, g, b] = random.some(3, 3, () => random.int(0, 254));
  const forms = [
    `;5;${r}`,
    `:5:${r}`,
    `;2;${r};${g};${b}`,
    `:2::${r}:${g}:${b}`,
    `:2:${r}:${g}:${b}`,
  ];
  return random.pick([38, 48, 58]) + random.pick(forms);
}

function rendition(random) {
  const parameter = () =>
    random.pick([
      random.pick(["", 0, 39, 49, 59]),
      random.pick([1, 2, 3, 4, 5, 7, 8, 9, 21, 22, 23, 24, 25, 27, 28, 29, 53, 55]),
      random.pick([30, 40, 90, 100]) + random.int(0, 7),
      `4:${random.int(0, 6)}`,
      extendedColor(random),
    ]);
  return `${CSI}${random.some(1, 3, parameter).join(";")}m`;
}

const withoutBackground = (random) => `${rendition(random)}${CSI}49m`;

function link(random) {
  const opening = `${random.pick(["", "id=a"])};https://example.com/${random.int(1, 3)}`;
  return `\x1b]8;${opening}\x1b\\${text(random)}${withoutBackground(random)}x\x1b]8;;\x07`;
}

const newLine = () => "\r\n";
const shell = [
  text,
  text,
  withoutBackground,
  link,
  (random) => ascii(random, 60),
  newLine,
  newLine,
];
const lines = [...shell, rendition];

const editing = [
  (random) => random.pick(["\r", "\n", "\b", "\t", "\v", "\x1bD", "\x1bE", "\x1bM"]),
  (random) => `${CSI}${amount(random)}${random.pick([..."ABCDEFGIZ`ade"])}`,
  (random) => `${CSI}${amount(random)};${amount(random)}${random.pick(["H", "f"])}`,
  (random) => `${CSI}${amount(random)}${random.pick([..."LMPX"])}`,
  (random) => `x${CSI}${amount(random)}@`,
  (random) => `\r${CSI}${amount(random)}${random.pick(["S", "T"])}`,
  (random) => CSI + random.pick(["K", "1K", "2K", "?K", "J", "2J", `D${CSI}1J`]),
  (random) => `${text(random)}${CSI}${random.int(0, 15)}b`,
  () => "\r\u0301",
  (random) => `\r${CSI}2K${CSI}?7l${ascii(random, 40)}${CSI}?7h`,
  (random) => `${CSI}4${onOrOff(random)}`,
];

const settings = [
  (random) =>
    `${CSI}?${random.some(1, 2, () => random.pick(SWITCHES)).join(";")}${onOrOff(random)}`,
  (random) => `${CSI}${random.pick(["20", "?6"])}${onOrOff(random)}`,
  (random) => `${CSI}${random.int(0, 5)};${random.int(0, 12)}r`,
  (random) => `${CSI}${random.int(0, 6)} q`,
  (random) => random.pick(["\x1b=", "\x1b>", "\x1bH", `${CSI}g`, `${CSI}3g`, `${CSI}!p`]),
  (random) => `\x1b${random.pick([..."()*+"])}${random.pick([..."0AB"])}`,
  (random) => random.pick(["\x0e", "\x0f", "\x1bn", "\x1bo", "\x1b%G"]),
  (random) => `\x1b]${random.int(0, 2)};${text(random)}${random.pick(["\x07", "\x1b\\"])}`,
  (random) => CSI + random.pick(QUERIES),
  (random) => `${CSI}${random.pick(["", "?"])}${random.pick([...SWITCHES, 2, 4, 7, 20, 47])}$p`,
  (random) => `\x1bP$q${random.pick(["r", "m", " q", '"p', '"q', "x"])}\x1b\\`,
  (random) => random.pick(ODDITIES),
  (random) => (random.int(0, 5) ? "" : random.pick(["\x1bc", `\x1b[H\x1b[3J\x1b[24m\x1b7`])),
];

const drawing = (random) => random.some(0, 8, () => random.pick([...lines, ...editing])(random));

const SAVE_AND_RESTORE = [
  ["\x1b7", "\x1b8"],
  [`${CSI}s`, `${CSI}u`],
  [`${CSI}?1048h`, `${CSI}?1048l`],
  [`${CSI}?1049h`, `${CSI}?1049l`],
];

const excursions = [
  (random) => {
    const [save, restore] = random.pick(SAVE_AND_RESTORE);
    return [
      `${CSI}24m${CSI}?6l`,
      ...drawing(random),
      `\r${CSI}24m${save}`,
      ...drawing(random),
      restore,
      ascii(random, 5),
      ASCII_CHARSETS,
    ].join("");
  },
  (random) => `${CSI}?6l\r${CSI}?${random.pick([47, 1047])}${onOrOff(random)}`,
];

const output = (random, makers, count) =>
  Buffer.from(random.some(count, count, () => random.pick(makers)(random)).join(""));

/** Everything that the model knows, at one size. */
export function everything(random) {
  const makers = [...lines, ...lines, ...editing, ...editing, ...settings, ...excursions];
  const fixed = { cols: random.int(2, 30), rows: random.int(1, 10) };
  return random.some(3, 3, () => ({ ...fixed, bytes: output(random, makers, 40) }));
}

// xterm.js mixes up characters that have marks when it moves them to another row.
const shellSession = (random) =>
  Buffer.from(`${output(random, shell, 25)}${CSI}m\r\n$ \x1b7`.replace(/\p{Mn}|\u200d/gu, ""));

/** A shell's wrapped lines, at changing sizes. */
export function resizedShell(random) {
  return random.some(4, 4, () => ({
    cols: random.int(4, 30),
    rows: random.int(1, 10),
    bytes: shellSession(random),
  }));
}

/** A full-screen program that is resized, and then leaves the shell as it was. */
export function resizedProgram(random) {
  const [before] = resizedShell(random);
  const paint = () => output(random, [...lines, ...editing], 20);
  const size = { cols: random.int(4, 30), rows: random.int(1, 10) };
  return [
    { ...before, bytes: Buffer.concat([before.bytes, Buffer.from(`${CSI}?1049h`), paint()]) },
    { ...size, bytes: paint() },
    { ...size, bytes: Buffer.from(`${CSI}?1049l`) },
  ];
}
