// The cards that the server composes. Given no `hands`, they are only to look at.

import { h } from "../core/dom.js";
import { button, buttonRow } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {{ press: (button: CardButton) => unknown, select: (id: string) => unknown }} Hands */

const BARE_ICONS = ["plus", "minus"];
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {Card} card @param {Hands} [hands] */
export function cardView(card, hands) {
  const title = h(
    "div.title",
    {},
    h("h3", {}, named(card.title, card.model, hands)),
    h("p.detail", {}, card.detail),
  );
  return h(
    "section.card",
    { class: card.tone },
    h("div.heading", {}, title, buttonsView(card.buttons, hands)),
    card.rows
      .filter((row) => hands || row.detail || !row.buttons.length || row.model)
      .map((row) => rowView(row, hands)),
    card.rolls.length > 0 && h("ul.rolls", {}, card.rolls.map(rollView)),
  );
}

/** @param {CardButton[]} buttons @param {Hands} [hands] */
export function buttonsView(buttons, hands) {
  if (!hands)
    return buttonRow(
      buttons.filter((each) => each.pressed).map((each) => h("span.chip", {}, icon(each.icon), each.label)),
    );
  return buttonRow(
    buttons.map((each) => {
      const bare = BARE_ICONS.includes(each.icon ?? "");
      return button(each.label, () => hands.press(each), {
        icon: each.icon,
        pressed: each.pressed,
        bare,
        class: each.icon === "token" ? "tokens" : undefined,
      });
    }),
  );
}

/** @param {number} pips @param {boolean} [good] */
export function dieView(pips, good = true) {
  const spots = [...PIPS[pips]]
    .map(Number)
    .map((at) => h("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.2 }));
  const props = { class: !good && "failed", viewBox: "0 0 24 24", role: "img", "aria-label": pips };
  return h("svg.die", props, h("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 4 }), spots);
}

/** @param {Row} row @param {Hands} [hands] */
function rowView(row, hands) {
  const words = h(
    "div.words",
    {},
    h("b", {}, named(row.text, row.model, hands)),
    row.detail && h("span.detail", {}, row.detail),
  );
  return h(
    "div.row",
    { class: hands && row.buttons.length > 3 && "crowded" },
    row.text && h("div.said", {}, icon(row.icon), words),
    buttonsView(row.buttons, hands),
  );
}

/** @param {Dice} roll */
function rollView(roll) {
  return h(
    "li",
    {},
    h("span", {}, roll.text),
    roll.dice.map((pips, index) => dieView(pips, roll.good[index])),
  );
}

/** A name that shows its model on the table. @param {string} text @param {string | null} id @param {Hands} [hands] */
function named(text, id, hands) {
  return hands && id ? button(text, () => hands.select(id), { class: "name" }) : text;
}
