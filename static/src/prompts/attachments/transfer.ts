import { api, call } from "../../api/client";
import { retry } from "../../api/retry";
import { lanes } from "../../lib/lanes";
import type { Part } from "./picks";

const CHUNK_BYTES_MIN = 128 * 1024;
const CHUNK_BYTES_MAX = 8 * 1024 * 1024;
/** Chunks grow while they take less, so progress moves on a slow link and a fast one is filled. */
const CHUNK_MS = 500;
const FILES_AT_ONCE = 2;

/** For all attachments together. They take turns by the chunk, so a large one holds up no other. */
const inLane = lanes(FILES_AT_ONCE);

type Watcher = { signal: AbortSignal; onSent: (bytes: number) => void };

async function sendFile(upload: string, { file, path }: Part, { signal, onSent }: Watcher) {
  let chunkBytes = CHUNK_BYTES_MIN;
  let offset = 0;

  async function sendChunk() {
    signal.throwIfAborted();
    const startedAt = performance.now();
    const body = await file.slice(offset, offset + chunkBytes).arrayBuffer();
    const query = { path, offset, more: offset + body.byteLength < file.size };
    await call(
      api.PUT("/uploads/{upload}/content", {
        params: { path: { upload }, query },
        headers: { "Content-Type": "application/octet-stream" },
        body,
        bodySerializer: () => body,
      }),
    );
    if (performance.now() - startedAt < CHUNK_MS)
      chunkBytes = Math.min(chunkBytes * 2, CHUNK_BYTES_MAX);
    return body.byteLength;
  }
  function onRetry() {
    chunkBytes = CHUNK_BYTES_MIN;
  }

  do {
    const sent = await retry(() => inLane(sendChunk), { signal, onRetry });
    offset += sent;
    onSent(sent);
  } while (offset < file.size);
}

/** Settles only once no request is under way, so that the upload can then be deleted. */
export async function sendParts(upload: string, parts: Part[], watcher: Watcher) {
  const unsent = [...parts];
  async function sendUnsent() {
    try {
      for (let part = unsent.pop(); part; part = unsent.pop())
        await sendFile(upload, part, watcher);
    } finally {
      unsent.length = 0;
    }
  }
  const senders = Array.from({ length: FILES_AT_ONCE }, sendUnsent);
  await Promise.allSettled(senders);
  await Promise.all(senders);
}
