// The end of the game: the winners, their tie and the side awards.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { button, buttonRow } from "./controls.js";
import { icon } from "./icons.js";

const AWARD_ICONS = {
  first_blood: "token",
  last_survivor: "wound",
  turncoat: "turns",
  longest_road: "shamble",
  first_to_fall: "dead",
};
// Nobody can scroll a TV, so the more letters the names have, the smaller they are set.
const MANY_LETTERS = 30;
const CROWDED_LETTERS = 150;
const PACKED_LETTERS = 400;

export function endingView() {
  const { ending } = live.state;
  if (!ending) return null;
  const { title, winners, names, awards } = ending;
  const letters = [names, ...awards.map((award) => award.names)].join("").length;
  const size = [letters > CROWDED_LETTERS && "crowded", letters > PACKED_LETTERS && "packed"];
  return h(
    "section.ending",
    // On a small screen it scrolls, which the keyboard must be able to do.
    { class: size, tabindex: 0, "aria-label": title },
    winners.length ? winnersView(ending) : h("h2", {}, title),
    awards.length > 0 && h("ul.awards", {}, awards.map(awardView)),
  );
}

/** @param {Finale} ending */
function winnersView({ title, caption, names, kills, why }) {
  return [
    h("p", {}, title),
    icon("crown"),
    h("p", {}, caption),
    h("h2", { class: names.length > MANY_LETTERS && "many" }, names),
    h("p", {}, kills),
    why && h("p.why", {}, why),
  ];
}

/**
 * The game master's button to break or share a tie. It is not in the ending itself, which changes its size
 * when this is pressed.
 */
export function tieButtonView() {
  const tie = live.state.ending?.tie;
  if (!tie) return null;
  const tie_break = tie === "shared";
  const label = tie_break ? t("Break the tie") : t("Share the win");
  // Only the field that changes is sent, so that no other is reverted.
  const scenario = /** @type {Scenario} */ ({ tie_break });
  const act = () => send({ do: "change_rules", scenario });
  return buttonRow(button(label, act, { icon: "crown", meaning: tie, unasked: true }));
}

/** @param {Award} award */
function awardView({ honour, title, names, reason }) {
  return h(
    "li",
    { key: honour },
    icon(AWARD_ICONS[honour]),
    h("span.honour", {}, title),
    h("span", {}, h("b", {}, `${names} `), h("small", {}, reason)),
  );
}
