import { api, call } from "../api/client";
import { retry } from "../api/retry";

const BATCH_CHARS_MAX = 32_768;

type Keys = { text: string; binary: boolean };

/** Types keys in order and once each. Those pressed while a request is out travel together. */
export class KeyQueue {
  private waiting: Keys[] = [];
  private lease?: { ticket: string; seq: number };
  private sending = false;

  constructor(
    private readonly signal: AbortSignal,
    private readonly onRefused: (error: unknown) => void,
  ) {}

  /** Keys wait while there is no ticket. */
  setTicket(ticket: string | undefined) {
    if (ticket !== this.lease?.ticket) this.lease = ticket ? { ticket, seq: 0 } : undefined;
    this.send();
  }

  add(text: string, binary = false) {
    for (const character of text) {
      const last = this.waiting.at(-1);
      if (last?.binary === binary && last.text.length < BATCH_CHARS_MAX) last.text += character;
      else this.waiting.push({ text: character, binary });
    }
    this.send();
  }

  private async send() {
    const { lease, signal } = this;
    if (this.sending || !lease) return;
    const keys = this.waiting.shift();
    if (!keys) return;

    this.sending = true;
    const body = { ticket: lease.ticket, seq: ++lease.seq, ...keys };
    let mayBeTyped = false;
    const onRetry = () => {
      mayBeTyped = true;
    };
    try {
      await retry(() => call(api.POST("/terminal/keys", { body })), { signal, onRetry });
    } catch (error) {
      // A new ticket knows nothing of the old one's keys, and the rest of a half-typed line
      // could be another command, so after a doubt nothing is typed.
      this.waiting = mayBeTyped ? [] : [keys, ...this.waiting];
      if (lease === this.lease) {
        this.lease = undefined;
        this.onRefused(error);
      }
    }
    this.sending = false;
    this.send();
  }
}
