// Marks matches in what the list has drawn, without touching its elements.
import type { Match } from "./useMatches";

const RANGES_IN_ROW_MAX = 2000;
/** The list goes on correcting its place while the rows around a jump are measured. */
const SETTLING_MS = 500;
const EDGE_PX = 24;

function textNodesOf(root: Element): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

/** A match may run over several nodes, as in highlighted code. */
function rangesIn(root: Element, pattern: RegExp): Range[] {
  const nodes = textNodesOf(root);
  let current = 0;
  let passed = 0;
  function pointAt(offset: number): [Node, number] {
    while (offset > passed + (nodes[current]?.length ?? offset)) {
      passed += nodes[current++]?.length ?? 0;
    }
    return [nodes[current] ?? root, offset - passed];
  }

  const ranges: Range[] = [];
  for (const { 0: text, index } of (root.textContent ?? "").matchAll(pattern)) {
    const range = new Range();
    const [node, inside] = pointAt(index + 1);
    range.setStart(node, inside - 1);
    range.setEnd(...pointAt(index + text.length));
    if (ranges.push(range) === RANGES_IN_ROW_MAX) break;
  }
  return ranges;
}

/** A card's closed line repeats words of its content, which is where the server counted them. */
function currentRange(chat: Element, pattern: RegExp, { item, index }: Match) {
  const row = chat.querySelector(`[data-item="${item}"]`) ?? chat.querySelector("[data-marked]");
  const all = row ? rangesIn(row, pattern) : [];
  const inContent = all.filter(
    (range) => !range.startContainer.parentElement?.closest(".fold-line"),
  );
  const ranges = inContent.length > 0 ? inContent : all;
  return ranges[Math.min(index, ranges.length - 1)];
}

function bringIntoSight(range: Range, chat: Element) {
  let box = range.startContainer.parentElement;
  for (; box && box !== chat; box = box.parentElement) {
    const inner = range.getBoundingClientRect();
    const outer = box.getBoundingClientRect();
    if (box.scrollHeight > box.clientHeight) {
      const isOutside = inner.top < outer.top + EDGE_PX || inner.bottom > outer.bottom - EDGE_PX;
      if (isOutside) box.scrollTop += inner.top - outer.top - outer.height / 2;
    }
    if (inner.left < outer.left || inner.right > outer.right) {
      box.scrollLeft += inner.left - outer.left - outer.width / 2;
    }
  }
}

/** Keeps the marks current as rows come and go. Returns the way to remove them. */
export function highlightMatches(chat: Element, query: string, match?: Match) {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu");
  let settledAt = Number.POSITIVE_INFINITY;
  let frame = 0;

  function paint() {
    frame = 0;
    const rows = [...chat.querySelectorAll("[data-item]")];
    const current = match && currentRange(chat, pattern, match);
    CSS.highlights?.set("match", new Highlight(...rows.flatMap((row) => rangesIn(row, pattern))));
    CSS.highlights?.set("current-match", new Highlight(...(current ? [current] : [])));

    if (!current || performance.now() > settledAt) return;
    settledAt = Math.min(settledAt, performance.now() + SETTLING_MS);
    bringIntoSight(current, chat);
    repaint();
  }
  function repaint() {
    frame ||= requestAnimationFrame(paint);
  }

  const observer = new MutationObserver(repaint);
  observer.observe(chat, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["data-marked"],
  });
  repaint();
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    CSS.highlights?.delete("match");
    CSS.highlights?.delete("current-match");
  };
}
