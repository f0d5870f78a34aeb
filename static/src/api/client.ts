import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Schemas } from "./types";

/** Longer than the server waits for a host, so only a dead link gets this far. */
const REQUEST_TIMEOUT_MS = 30_000;

export const API_URL = new URL("api/v1", document.baseURI).href;

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 if no reply came. */
    readonly status: number,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  return hasStatus(error, 0, 429, 502, 503, 504);
}

/** Whether the request is known to have changed nothing. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const api = createClient<paths>({
  baseUrl: API_URL,
  fetch(request) {
    const signal = AbortSignal.any([request.signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
    return fetch(request, { signal });
  },
});

type Reply<Data> = { data?: Data; error?: unknown; response: Response };

/** The reply's body, or an ApiError whose message a user can act on. */
export async function call<Data>(request: Promise<Reply<Data>>): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError("The server can’t be reached. Check your connection.", 0);
  });
  if (response.ok) return data as Data;

  const detail = (error as Partial<Schemas["Problem"]> | undefined)?.detail;
  const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000 || 0;
  throw new ApiError(
    detail ?? `The server answered ${response.status}.`,
    response.status,
    retryAfterMs,
  );
}

/** The parameters of a call under /sessions/{session}. */
export function inSession(session: string) {
  return { params: { path: { session } } };
}
