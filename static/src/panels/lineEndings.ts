import { diffArrays } from "diff";

const ENDING = /\r\n|\r|\n/g;

/**
 * A text area turns every line ending into LF. This gives each unchanged line its own back, and a
 * new line that of the line which it replaces or follows.
 */
export function withEndingsOf(original: string, text: string): string {
  const endings = original.match(ENDING) ?? [];
  const [first = "\n"] = endings;
  if (endings.every((one) => one === first)) return text.replace(ENDING, first);

  const parts: string[] = [];
  let ending = first;
  let originalLine = 0;
  for (const { value, added, removed } of diffArrays(original.split(ENDING), text.split(ENDING))) {
    for (const line of value) {
      if (!added) ending = endings[originalLine++] ?? ending;
      if (!removed) parts.push(line, ending);
    }
  }
  return parts.slice(0, -1).join("");
}
