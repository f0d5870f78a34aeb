import { backoffMs, sleep } from "../lib/time";
import { isTransient } from "./client";

type RetryOptions = { signal?: AbortSignal; onRetry?: () => void };

/** Repeats a request that is safe to repeat until the server gives a real answer. */
export async function retry<Result>(
  request: () => Promise<Result>,
  { signal, onRetry }: RetryOptions = {},
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      if (!isTransient(error)) throw error;
    }
    onRetry?.();
    await sleep(backoffMs(failures));
  }
}
