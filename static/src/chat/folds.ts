import { create } from "zustand";

// The list unmounts rows that are out of sight, so they cannot keep this themselves.
const useFolds = create<Record<string, boolean>>(() => ({}));

export function useFold(key: string) {
  const open = useFolds((folds) => folds[key] ?? false);
  return [open, () => useFolds.setState({ [key]: !open })] as const;
}

export function openFolds(keys: string[]) {
  useFolds.setState(Object.fromEntries(keys.map((key) => [key, true])));
}
