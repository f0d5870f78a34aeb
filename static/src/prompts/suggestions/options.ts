// What is being typed at the caret, and what could complete it. Nothing here has a side effect.
import type { Schemas } from "../../api/types";
import { baseName } from "../../lib/paths";
import { mentionOf } from "../mentions";

const QUERY_CHARS_MAX = 300;
const SOURCES = { user: "Yours", project: "Project", built_in: undefined };

type Command = Schemas["SlashCommand"];

export type Token = { kind: "command" | "path"; query: string; start: number; end: number };

export type Option = {
  kind: "command" | "file" | "folder";
  label: string;
  hint?: string | null;
  detail: string;
  badge?: string;
  /** What takes the token's place. */
  text: string;
  /** For a folder, what goes on to search inside it. */
  opened?: string;
};

export function tokenAt(text: string, caret: number): Token | undefined {
  const before = text.slice(Math.max(caret - QUERY_CHARS_MAX, 0), caret);
  const end = caret + (/^\S*/.exec(text.slice(caret))?.[0].length ?? 0);
  if (caret === before.length && /^\/[^\s/]*$/.test(before)) {
    return { kind: "command", query: before.slice(1), start: 0, end };
  }
  const [, typed, quoted, bare] = /(?:^|\s)(@"([^"\n]*)|@([^\s"]*))$/.exec(before) ?? [];
  if (typed === undefined) return undefined;
  return { kind: "path", query: quoted ?? bare ?? "", start: caret - typed.length, end };
}

/** By name alone, so that Enter after an unlisted command does not take an unrelated one. */
function commandRank({ name }: Command, query: string): number {
  const lower = name.toLowerCase();
  return [lower === query, lower.startsWith(query), lower.includes(query)].indexOf(true);
}

export function commandOptions(commands: Command[], query: string): Option[] {
  return commands
    .map((command) => ({ command, rank: commandRank(command, query.toLowerCase()) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ command }) => ({
      kind: "command",
      label: `/${command.name}`,
      hint: command.argument_hint,
      detail: command.description,
      badge: command.opens_dialog ? "In the terminal" : SOURCES[command.source],
      text: `/${command.name}`,
    }));
}

export function pathOption(path: string): Option {
  const folder = path.endsWith("/");
  const label = baseName(path) + (folder ? "/" : "");
  const text = mentionOf(path);
  return {
    kind: folder ? "folder" : "file",
    label,
    detail: path.slice(0, -label.length),
    text,
    opened: folder ? text.replace(/"$/, "") : undefined,
  };
}
