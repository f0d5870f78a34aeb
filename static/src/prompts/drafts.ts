// Unsent text. A draft's name starts with the id of the session or ask that it belongs to.
import { userKey } from "../account/me";
import { readStored, storedKeys, useStored, writeStored } from "../lib/stored";

function keyOf(name: string): string {
  return userKey(`draft/${name}`);
}

export function useDraft<Value>(name: string) {
  return useStored<Value>(keyOf(name));
}

export function clearDrafts(id: string) {
  for (const key of storedKeys(keyOf(id))) writeStored(key, undefined);
}

/** Puts text in a session's prompt box, after whatever is there. */
export function addToPromptBox(session: string, text: string) {
  const draft = readStored<string>(keyOf(session));
  writeStored(keyOf(session), draft ? `${draft}\n\n${text}` : text);
}
