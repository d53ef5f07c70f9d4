// Waiting, and giving up on a request.

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Runs a request with a signal that aborts it after this long. Old browsers have no such signal of their own.
 * @template T
 * @param {number} ms @param {(signal: AbortSignal) => Promise<T>} request
 */
export function withTimeout(ms, request) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ms);
  return request(controller.signal).finally(() => clearTimeout(timer));
}
