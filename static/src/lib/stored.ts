// Values in localStorage, which every tab sees change.
import { useMemo, useSyncExternalStore } from "react";

const PREFIX = `cterm${new URL(document.baseURI).pathname}`;

const listeners = new Set<() => void>();
/** What the browser had no room for. It lasts as long as the page. */
const unsaved = new Map<string, string>();

function notify() {
  for (const listener of listeners) listener();
}
window.addEventListener("storage", notify);

export function onStoredChange(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function readJson(key: string): string | null {
  return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
}

export function readStored<Value>(key: string): Value | undefined {
  const json = readJson(key);
  return json === null ? undefined : JSON.parse(json);
}

/** Undefined removes the value. */
export function writeStored(key: string, value: unknown) {
  unsaved.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  notify();
}

export function storedKeys(start: string): string[] {
  const saved = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...saved, ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

export function useStored<Value>(key: string) {
  const json = useSyncExternalStore(onStoredChange, () => readJson(key));
  const value = useMemo(() => (json === null ? undefined : (JSON.parse(json) as Value)), [json]);
  return [value, (next: Value | undefined) => writeStored(key, next)] as const;
}
