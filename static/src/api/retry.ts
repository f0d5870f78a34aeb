import { backoffMs, sleep } from "../lib/time";
import { ApiError, hasStatus, isTransient } from "./client";

type RetryOptions = {
  signal?: AbortSignal;
  onRetry?: () => void;
  when?: (error: unknown) => boolean;
};

/** Repeats a request that is safe to repeat until the server gives a real answer. */
export async function retry<Result>(
  request: () => Promise<Result>,
  { signal, onRetry, when = isTransient }: RetryOptions = {},
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      if (!when(error)) throw error;
      onRetry?.();
      const askedMs = error instanceof ApiError ? error.retryAfterMs : 0;
      await sleep(askedMs + backoffMs(failures));
    }
  }
}

/** The server takes only a few heavy calls of a user at once. Any other failure is passed on. */
export function retryWhileBusy<Result>(request: () => Promise<Result>, signal?: AbortSignal) {
  return retry(request, { signal, when: (error) => hasStatus(error, 429) });
}
