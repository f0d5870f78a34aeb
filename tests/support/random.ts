import { createHash } from "node:crypto";

/** The same choices for the same seed. */
export class Random {
  constructor(seed) {
    this.state = createHash("sha256").update(String(seed)).digest().readUInt32LE();
  }

  /** From `min` to `max`, both included. */
  int(min, max) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return min + Math.floor((this.state / 2 ** 32) * (max - min + 1));
  }

  pick(choices) {
    return choices[this.int(0, choices.length - 1)];
  }

  some(min, max, make) {
    return Array.from({ length: this.int(min, max) }, make);
  }
}
