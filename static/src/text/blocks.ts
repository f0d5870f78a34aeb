// Markdown as a list of blocks, so that streaming text redraws only its last one.
import MarkdownIt, { type Token } from "markdown-it";
import type { Highlight } from "./useHighlight";

export type LocalImage = { path: string; title: string };

/** `html` has an element of the class image-slot for each of `images`. */
export type Block = { line: number } & (
  | { html: string; images: LocalImage[] }
  | { code: string; language: string }
);

const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true });
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

// File names such as main.py would pass for addresses.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

// Which addresses count is decided below, where file: has a use.
markdown.validateLink = () => true;

const WEB_LINK = /^(https?:\/\/|mailto:)/i;
const LINK_ATTRIBUTES = 'target="_blank" rel="noopener noreferrer"';

/** Without an address, a link reads as plain text. */
function openLink(url: string | null): string {
  return url && WEB_LINK.test(url) ? `<a href="${escapeHtml(url)}" ${LINK_ATTRIBUTES}>` : "<a>";
}

rules.link_open = (tokens, index) => openLink(tokens[index]?.attrGet("href") ?? null);

function localPathOf(url: string): string | undefined {
  const path = url.replace(/^file:(\/\/(localhost)?)?(?=\/)/i, "");
  if (!path || /^(\/\/|[a-z][a-z\d+.-]*:)/i.test(path)) return undefined;
  return markdown.utils.lib.mdurl.decode(path, "");
}

// Loading a remote image would tell its server what the model put in the address.
rules.image = (tokens, index, _, env) => {
  const image = tokens[index] as Token;
  const url = String(image.attrGet("src") ?? "");
  const title = image.content || "Image";
  const path = localPathOf(url);
  const { images } = env as { images?: LocalImage[] };
  if (!path || !images) return `${openLink(url)}${escapeHtml(title)}</a>`;
  images.push({ path, title });
  return '<span class="image-slot"></span>';
};

// The content security policy allows no style attribute.
rules.th_open = rules.td_open = (tokens, index) => {
  const cell = tokens[index] as Token;
  return `<${cell.tag} class="${cell.attrGet("style")?.replace(":", "-") ?? ""}">`;
};
rules.table_open = () => '<table tabindex="0">';

export function toBlocks(text: string, highlight?: Highlight, withImages = false): Block[] {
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
      const images: LocalImage[] = [];
      const html = markdown.renderer.render(open, options, withImages ? { images } : {});
      blocks.push({ line, html, images });
    }
    open = [];
  }
  return blocks;
}
