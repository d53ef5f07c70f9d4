// Requests to the server. A refusal is thrown as an error whose message is fit to show.

import { Refusal } from "./refusal.js";
import { sleep, withTimeout } from "./timing.js";
import { language, t } from "./words.js";

const GIVE_UP_AFTER_MS = 10_000;
/** How long each try of a POST may take. They grow, since opening a camera is slow on any connection. */
const TRIES_MS = [4000, 8000, 16_000, 32_000];
const BETWEEN_TRIES_MS = 1000;

/** No whole answer came, so nobody knows whether the request was done. */
export class Unanswered extends Error {}

/** @param {string} path @param {Record<string, string | number>} [query] */
export function address(path, query = {}) {
  return `/api/${path}?${new URLSearchParams({ ...query, lang: language })}`;
}

/**
 * @template {keyof Routes["get"]} Path
 * @param {Path} path @param {Record<string, string | number>} [query]
 * @returns {Promise<Routes["get"][Path]>}
 */
export function get(path, query) {
  return withTimeout(GIVE_UP_AFTER_MS, (signal) => request(address(path, query), { signal }));
}

/**
 * Posts until it is answered. Every try has the same id, by which the server does it only once.
 * @template {keyof Routes["post"]} Path
 * @param {Path} path @param {Routes["post"][Path]["body"]} [body]
 * @returns {Promise<Routes["post"][Path]["answer"]>}
 */
export async function post(path, body = {}) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const options = { method: "POST", headers: { "Idempotency-Key": id }, body: JSON.stringify(body) };
  for (const [number, limit] of TRIES_MS.entries()) {
    if (number > 0) await sleep(BETWEEN_TRIES_MS);
    try {
      return await withTimeout(limit, (signal) => request(address(path), { ...options, signal }));
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
    }
  }
  throw new Unanswered(
    t("The program does not answer; check that it is still running, and whether your last taps counted."),
  );
}

/** The straightened table. It is empty if there is none. */
export function tablePicture() {
  return withTimeout(GIVE_UP_AFTER_MS, async (signal) =>
    (await fetch(address("table.jpg"), { signal })).blob(),
  );
}

/**
 * @template {keyof Routes["post"]} Path
 * @param {Path} path @param {File} file
 * @returns {Promise<Routes["post"][Path]["answer"]>}
 */
export function upload(path, file) {
  return request(address(path, { name: file.name }), { method: "POST", body: file });
}

/** @param {string} url @param {RequestInit} options @returns {Promise<any>} */
async function request(url, options) {
  const unanswered = () => {
    throw new Unanswered(t("The program does not answer; check that it is still running."));
  };
  const response = await fetch(url, options).catch(unanswered);
  if (response.ok) return response.json().catch(unanswered);
  // A crash is answered with a page, and not with JSON.
  const isJson = response.headers.get("Content-Type") === "application/json";
  const fault = isJson ? await response.json().catch(unanswered) : {};
  throw new Refusal(fault.error ?? response.statusText, fault);
}
