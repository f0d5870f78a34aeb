const BACKOFF_FIRST_MS = 250;
const BACKOFF_MAX_MS = 4000;

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function backoffMs(failures: number): number {
  const ceiling = Math.min(BACKOFF_FIRST_MS * 2 ** failures, BACKOFF_MAX_MS);
  return ceiling * (0.5 + Math.random() / 2);
}
