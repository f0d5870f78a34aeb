import { useState } from "react";
import { messageOf } from "../api/client";

/** Runs what a control does, and keeps its progress and its error for the view. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  async function run(...args: Args) {
    setPending(true);
    setError(undefined);
    try {
      await action(...args);
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      setPending(false);
    }
  }
  return { run, pending, error };
}
