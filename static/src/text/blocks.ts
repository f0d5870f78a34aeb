// Markdown as a list of blocks, so that streaming text redraws only its last one.
import MarkdownIt, { type Token } from "markdown-it";
import type { Highlight } from "./useHighlight";

export type Block = { line: number } & ({ html: string } | { code: string; language: string });

const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true });
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

// File names such as main.py would pass for addresses.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const WEB_LINK = /^(https?:\/\/|mailto:)/i;
const LINK_ATTRIBUTES = 'target="_blank" rel="noopener noreferrer"';

/** Without an address, a link reads as plain text. */
function openLink(url: string | null): string {
  return url && WEB_LINK.test(url) ? `<a href="${escapeHtml(url)}" ${LINK_ATTRIBUTES}>` : "<a>";
}

rules.link_open = (tokens, index) => openLink(tokens[index]?.attrGet("href") ?? null);

// Loading an image would tell its server what the model put in the address.
rules.image = (tokens, index) => {
  const image = tokens[index] as Token;
  return `${openLink(image.attrGet("src"))}${escapeHtml(image.content || "Image")}</a>`;
};

// The content security policy allows no style attribute.
rules.th_open = rules.td_open = (tokens, index) => {
  const cell = tokens[index] as Token;
  return `<${cell.tag} class="${cell.attrGet("style")?.replace(":", "-") ?? ""}">`;
};
rules.table_open = () => '<table tabindex="0">';

export function toBlocks(text: string, highlight?: Highlight): Block[] {
  const options = {
    ...markdown.options,
    highlight: (code: string, language: string) => highlight?.(code, language) ?? "",
  };
  const blocks: Block[] = [];
  let open: Token[] = [];

  for (const token of markdown.parse(text, {})) {
    open.push(token);
    if (token.level > 0 || token.nesting > 0) continue;
    const line = open[0]?.map?.[0] ?? 0;
    if (token.type === "fence" || token.type === "code_block") {
      blocks.push({ line, code: token.content, language: token.info.trim().split(" ")[0] ?? "" });
    } else {
      blocks.push({ line, html: markdown.renderer.render(open, options, {}) });
    }
    open = [];
  }
  return blocks;
}
