// The page's own labels. They share one catalogue with the server's sentences.

import { prefer, preferred } from "./preferences.js";

export const language = preferred("lang", ["en", "pl"], navigator.language.startsWith("pl") ? "pl" : "en");
const POLISH_FORMS = ["one", "few", "many"];

/** @type {Record<string, string[]>} */
let catalogue = {};

/** @param {Record<string, string[]>} words */
export function learn(words) {
  catalogue = words;
  document.documentElement.lang = language;
}

export function switchLanguage() {
  prefer("lang", language === "pl" ? "en" : "pl");
  location.reload();
}

/** @param {string} text @param {Record<string, unknown>} [fields] */
export function t(text, fields = {}) {
  return fill(catalogue[text]?.[0] ?? text, fields);
}

/** @param {string} singular @param {string} plural @param {number} count */
export function tn(singular, plural, count) {
  const form = POLISH_FORMS.indexOf(new Intl.PluralRules(language).select(count));
  return fill(catalogue[singular]?.[form] ?? (count === 1 ? singular : plural), { count });
}

/** @param {number} value */
export function numberText(value) {
  return value.toLocaleString(language, { maximumFractionDigits: 2, useGrouping: false });
}

/**
 * Reads a typed number, with a decimal point or comma. What is no number is passed on, for the server to
 * refuse by name.
 * @param {string} text
 */
export function typedNumber(text) {
  const value = Number(text.replace(",", "."));
  return text.trim() && Number.isFinite(value) ? value : text;
}

/** @param {string} text @param {Record<string, unknown>} fields */
function fill(text, fields) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}
