// Unsent text. A draft's name starts with the id of the session or ask that it belongs to.
import { userKey } from "../account/me";
import { readStored, storedKeys, useStored, writeStored } from "../lib/stored";

const GAP = "\n\n";

function keyOf(name: string): string {
  return userKey(`draft/${name}`);
}

export function useDraft<Value>(name: string) {
  return useStored<Value>(keyOf(name));
}

export function readDraft<Value>(name: string) {
  return readStored<Value>(keyOf(name));
}

export function changeDraft<Value>(name: string, make: (draft?: Value) => Value | undefined) {
  writeStored(keyOf(name), make(readDraft(name)));
}

export function clearDrafts(id: string) {
  for (const key of storedKeys(keyOf(id))) writeStored(key, undefined);
}

/** Puts text in a session's prompt box, after whatever is there. */
export function addToPromptBox(session: string, text: string) {
  changeDraft<string>(session, (draft) => [draft, text].filter(Boolean).join(GAP) || undefined);
}

/** Undoes `addToPromptBox`, unless that text has been edited since. */
export function takeFromPromptBox(session: string, text: string) {
  changeDraft<string>(session, (draft = "") => {
    const padded = GAP + draft;
    const at = padded.lastIndexOf(GAP + text);
    if (!text || at < 0) return draft || undefined;
    const rest = padded.slice(0, at) + padded.slice(at + GAP.length + text.length);
    return (rest.startsWith(GAP) ? rest.slice(GAP.length) : rest) || undefined;
  });
}
