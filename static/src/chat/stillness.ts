/**
 * Tells when a list is at rest. Rows put in front during a scroll can make it jump, since the
 * list stops correcting for their heights when that scroll ends.
 */
export class Stillness {
  private waiting?: (() => void)[];

  onScroll() {
    this.waiting ??= [];
  }

  onScrollEnd() {
    for (const resolve of this.waiting ?? []) resolve();
    this.waiting = undefined;
  }

  reached(): Promise<void> {
    return new Promise((resolve) => (this.waiting ? this.waiting.push(resolve) : resolve()));
  }
}
