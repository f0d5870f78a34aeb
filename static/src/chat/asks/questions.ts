import { listAt, textAt, valueAt } from "../untrusted";

export type Question = {
  question: string;
  header: string;
  multiSelect: boolean;
  options: { label: string; description: string; preview: string }[];
};

/** `other` is undefined unless "Other" is chosen. */
export type Choice = { labels: string[]; other?: string };

export const NO_CHOICE: Choice = { labels: [] };

export function questionsOf(input: Record<string, unknown>): Question[] {
  return listAt(input, "questions").map((one) => ({
    question: textAt(one, "question"),
    header: textAt(one, "header"),
    multiSelect: valueAt(one, "multiSelect") === true,
    options: listAt(one, "options").map((option) => ({
      label: textAt(option, "label"),
      description: textAt(option, "description"),
      preview: textAt(option, "preview"),
    })),
  }));
}

export function answerOf({ options }: Question, { labels, other }: Choice = NO_CHOICE): string {
  const inOrder = options.map(({ label }) => label).filter((label) => labels.includes(label));
  return [...inOrder, other?.trim()].filter(Boolean).join(", ");
}

export function toggleLabel({ multiSelect }: Question, choice: Choice, label: string): Choice {
  if (!multiSelect) return { labels: [label] };
  const others = choice.labels.filter((chosen) => chosen !== label);
  return { ...choice, labels: choice.labels.includes(label) ? others : [...others, label] };
}

export function toggleOther({ multiSelect }: Question, choice: Choice): Choice {
  if (!multiSelect) return { labels: [], other: choice.other ?? "" };
  return { ...choice, other: choice.other === undefined ? "" : undefined };
}
