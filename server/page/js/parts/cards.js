// The cards that the server composes. Given no `hands`, they are only to look at.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { wordsView } from "./blocks.js";
import { button, buttonRow } from "./controls.js";
import { icon } from "./icons.js";
import { isAwaited } from "./waiting.js";

/**
 * @typedef {object} Hands
 * @property {(button: CardButton) => unknown} press
 * @property {(id: string) => unknown} [select] shows a model on the table
 * @property {(card: Card) => unknown} [more] opens a line in full
 * @property {boolean} [unasked] the cards can appear under a finger that was aiming at something else
 */

/** For each face of a die, which cells of a 3 by 3 grid hold a pip, counted row by row. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
/** A row with more buttons than this is crowded. */
const ROOM_FOR_BUTTONS = 3;

/** @param {Card} card */
export function keyOf(card) {
  return card.key || `${card.model} ${card.title}`;
}

/** @param {Card} card @param {Hands} [hands] */
export function cardView(card, hands) {
  return h(
    "section.card",
    { class: card.tone, key: keyOf(card) },
    h("div.heading", {}, titleView(card, hands), buttonsView(card.buttons, hands)),
    card.rows
      .filter((row) => hands || card.about.length || row.detail || !row.buttons.length || row.model)
      .map((row) => rowView(row, hands)),
    card.rolls.length > 0 && h("ul.rolls", {}, card.rolls.map(rollView)),
  );
}

/** A card with its name, rows and buttons side by side. @param {Card} card @param {Hands} [hands] */
export function lineView(card, hands) {
  if (card.tone === "beside") return cardView(card, hands);
  const more =
    card.more &&
    hands?.more &&
    button(t("More"), () => hands.more?.(card), { icon: "more", bare: true, class: "more" });
  return h(
    "section.card.line",
    { class: [card.tone, isAwaited(card.model) && "awaited"], key: keyOf(card) },
    titleView(card, hands),
    h(
      "div.rows",
      {},
      card.rows.map((row) => rowView(row, hands, row.key === card.model && "against")),
      card.rolls.map(diceView),
    ),
    buttonsView(card.buttons, hands, more),
  );
}

/** @param {CardButton[]} buttons @param {Hands} [hands] @param {...Child} extras */
export function buttonsView(buttons, hands, ...extras) {
  if (!hands) return buttonRow(buttons.filter((each) => each.pressed).map(chipView));
  const view = (/** @type {CardButton} */ each) =>
    button(each.label, () => hands.press(each), {
      ...each,
      key: each.label,
      meaning: JSON.stringify(each.command),
      unasked: hands.unasked,
    });
  return buttonRow(buttons.map(view), extras);
}

/** @param {string} text */
export function warningView(text) {
  return h("p.card.warning", { role: "alert" }, icon("warning"), text);
}

/** @param {number} pips @param {boolean} [good] */
export function dieView(pips, good = true) {
  const spots = [...PIPS[pips]]
    .map(Number)
    .map((at) => h("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.2 }));
  const props = { class: !good && "failed", viewBox: "0 0 24 24", role: "img", "aria-label": pips };
  return h("svg.die", props, h("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 4 }), spots);
}

/** @param {Card} card @param {Hands} [hands] */
function titleView(card, hands) {
  return h(
    "div.title",
    {},
    h("h3", {}, named(card.title, card.model, hands)),
    h("p.detail", {}, card.detail),
  );
}

/** @param {CardButton} pressed */
function chipView({ icon: name, label, count }) {
  return h("span.chip", {}, icon(name), count ? `${label} ${count}` : label);
}

/** @param {Row} row @param {Hands} [hands] @param {string | false} [kind] */
function rowView(row, hands, kind) {
  const words = wordsView(named(row.text, row.model, hands), row.detail && h("span.detail", {}, row.detail));
  return h(
    "div.row",
    {
      class: [kind, hands && row.buttons.length > ROOM_FOR_BUTTONS && "crowded", row.faded && "faded"],
      key: row.key || row.text,
    },
    row.text && h("div.said", {}, icon(row.icon), words),
    buttonsView(row.buttons, hands),
  );
}

/** @param {Dice} roll */
function rollView(roll) {
  return h("li", {}, h("span", {}, roll.text), diceView(roll));
}

/** @param {Dice} roll */
function diceView(roll) {
  return roll.dice.map((pips, index) => dieView(pips, roll.good[index]));
}

/**
 * A name that shows its model on the table.
 * @param {string} text
 * @param {string | null} id
 * @param {Hands} [hands]
 */
function named(text, id, hands) {
  return hands?.select && id ? button(text, () => hands.select?.(id), { class: "name" }) : text;
}
