/** Requests to the studio's routes. */
import { urlFor } from "../core/urls";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly body: unknown,
  ) {
    super(message);
  }
}

/** Asks `/studio/api/<path>`, with a POST if there is a body. An `ApiError` that nobody catches becomes a toast. */
export async function api<T>(path: string, body?: unknown, method = body === undefined ? "GET" : "POST"): Promise<T> {
  const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(urlFor(`/studio/api/${path}`), request).catch(() => {
    throw new ApiError("The server is not answering.", 0, null);
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new ApiError(answer?.error ?? response.statusText, response.status, answer);
  return answer;
}
