/** Runs at most `count` jobs at once. The others wait, in order. */
export function lanes(count: number) {
  const waiting: (() => void)[] = [];
  let free = count;

  return async function inLane<Result>(job: () => Promise<Result>): Promise<Result> {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
