import { create } from "zustand";

export type Folds = Record<string, boolean>;

// The list unmounts rows that are out of sight, so they cannot keep this themselves.
export const useFolds = create<Folds>(() => ({}));

export function useFold(key: string, openAtFirst = false) {
  const open = useFolds((folds) => folds[key] ?? openAtFirst);
  return [open, () => setFolds([key], !open)] as const;
}

export function setFolds(keys: string[], open: boolean) {
  useFolds.setState(Object.fromEntries(keys.map((key) => [key, open])));
}

export function transcriptFold(call: string): string {
  return `${call}/transcript`;
}

/**
 * Opens an item, after the calls whose subagents it belongs to. That also opens its group, or
 * shows it while calls are hidden.
 */
export function reveal(path: string[]) {
  setFolds([...path, ...path.slice(0, -1).map(transcriptFold)], true);
}
