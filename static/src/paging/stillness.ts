/**
 * Tells when a list is at rest. Just after rows are put in front, the list holds its distance from
 * the end, so a row below that is measured at that moment would move the text.
 */
export class Stillness {
  private waiting?: (() => void)[];
  private frame = 0;

  onScroll() {
    cancelAnimationFrame(this.frame);
    this.waiting ??= [];
  }

  /** The list now mounts the rows that it had passed, and measures them in the next frame. */
  onScrollEnd() {
    this.settleAfter(3);
  }

  holds(): boolean {
    return !this.waiting;
  }

  reached(): Promise<void> {
    return new Promise((resolve) => (this.waiting ? this.waiting.push(resolve) : resolve()));
  }

  private settleAfter(frames: number) {
    if (frames > 0) {
      this.frame = requestAnimationFrame(() => this.settleAfter(frames - 1));
      return;
    }
    for (const resolve of this.waiting ?? []) resolve();
    this.waiting = undefined;
  }
}
