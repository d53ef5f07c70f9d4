// Requests to the server. A refusal is thrown as an error whose message is fit to show.

import { Refusal } from "./refusal.js";
import { withTimeout } from "./timing.js";
import { language, t } from "./words.js";

const GIVE_UP_AFTER_MS = 10_000;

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
 * @template {keyof Routes["post"]} Path
 * @param {Path} path @param {Routes["post"][Path]["body"]} [body]
 * @returns {Promise<Routes["post"][Path]["answer"]>}
 */
export function post(path, body = {}) {
  return request(address(path), { method: "POST", body: JSON.stringify(body) });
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
  const response = await fetch(url, options).catch(() => {
    throw new Error(t("The program does not answer; check that it is still running."));
  });
  const content = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(content.error ?? response.statusText, content);
  return content;
}
