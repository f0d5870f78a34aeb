/** How many bytes at the end are the start of a UTF-8 character whose rest is still to come. */
function unfinishedLength(bytes: Uint8Array): number {
  for (let back = 1; back <= 3; back++) {
    const leadingOnes = Math.clz32(~((bytes.at(-back) ?? 0) << 24));
    if (leadingOnes !== 1) return leadingOnes > back && leadingOnes <= 4 ? back : 0;
  }
  return 0;
}

/** xterm.js loses a character that two writes share if the first ends on the byte 0x80. */
export class WholeCharacters {
  private held = new Uint8Array();

  /** What is held and `bytes`, less an unfinished end, which waits for the next call. */
  take(bytes: Uint8Array): Uint8Array {
    const joined = new Uint8Array(this.held.length + bytes.length);
    joined.set(this.held);
    joined.set(bytes, this.held.length);
    const end = joined.length - unfinishedLength(joined);
    this.held = joined.slice(end);
    return joined.subarray(0, end);
  }

  forget() {
    this.held = new Uint8Array();
  }
}
