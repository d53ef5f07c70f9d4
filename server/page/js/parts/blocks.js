// The blocks that panels and dialogs are made of.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button } from "./controls.js";

/** @param {...Child} words */
export function hintView(...words) {
  return h("p.hint", {}, words);
}

/** @param {Child} title @param {...Child} contents */
export function titledCard(title, ...contents) {
  return h("section.card", {}, h("h3", {}, title), contents);
}

/** Contents that are folded away under a title. @param {string} title @param {...Child} contents */
export function foldedView(title, ...contents) {
  return h("details", {}, h("summary", {}, title), contents);
}

/** A card's title, with a button to fetch it afresh. @param {string} title @param {() => void} again */
export function lookAgainHeading(title, again) {
  return h("div.heading", {}, h("h3", {}, title), button(t("Look again"), again, { icon: "turn" }));
}

/** A row's words: its name in bold, and its details below. @param {Child} name @param {...Child} details */
export function wordsView(name, ...details) {
  return h("div.words", {}, h("b", {}, name), details);
}
