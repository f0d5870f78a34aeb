// How Claude Code's prompts name files.
import type { Schemas } from "../api/types";

export const ATTACHMENTS_MAX = 20;

const BARE_PATH = /^[\w./-]*[\w/]$/;
const LAST_ATTACHMENT =
  /(?:^|\s)@"\/[^"]*\/\.cterm\/sessions\/[0-9a-f-]{36}\/uploads\/([^"/]+)(\/?)"$/;

/** Without quotes, the CLI ends a path at a space, and drops what follows its last ASCII letter. */
export function mentionOf(path: string): string {
  return BARE_PATH.test(path) ? `@${path}` : `@"${path}"`;
}

/** The text as the agent will get it. */
export function withAttachments(text: string, attachments: Schemas["Upload"][]): string {
  const lines = attachments.map(({ path, folder }) => `@"${path}${folder ? "/" : ""}"`);
  return [text, ...lines].join("\n");
}

/** Takes the mentions of uploads off the end of a sent prompt. */
export function splitAttachments(sent: string) {
  const attachments = [];
  let text = sent.trimEnd();
  for (let last = LAST_ATTACHMENT.exec(text); last; last = LAST_ATTACHMENT.exec(text)) {
    attachments.unshift({ id: `${last.index}`, name: last[1] ?? "", folder: Boolean(last[2]) });
    text = text.slice(0, last.index).trimEnd();
    if (attachments.length === ATTACHMENTS_MAX) break;
  }
  return { text, attachments };
}
