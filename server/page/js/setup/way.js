// The question that comes before the steps: just the horde, or the whole game.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { recall, remember } from "../core/memory.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { welcomeView } from "./kit.js";
import { goTo } from "./progress.js";

/** The game in which this page last answered. Keeping the whole game is no decision, so leaves no trace. */
let answeredIn = recall("way answered in", "");

/** @type {import("./progress.js").Step} */
export const wayStep = {
  name: () => t("Playing: {way}", { way: nameOf(live.state.options.just_the_horde) }),
  panel: panelView,
  stage: () => (live.state.models.length ? null : welcomeView()),
};

/** Whether the question is open: only in a game with no decision yet. A next game begins with some. */
export function isWayUnchosen() {
  return live.state.decision === 0 && answeredIn !== live.state.game;
}

/** The large button's answer. @returns {LargeAction} */
export function recommendedWay() {
  return { label: nameOf(true), note: t("Recommended"), meaning: "way", act: () => choose(true) };
}

/** @param {boolean} just_the_horde */
function nameOf(just_the_horde) {
  return just_the_horde ? t("Just the horde") : t("The whole game");
}

function panelView() {
  return [
    h("h2", {}, t("How will you play?")),
    h(
      "div.kinds.ways",
      {},
      choiceView(
        true,
        t("It moves the zombies. Players roll their own dice, and nobody need sit at the laptop."),
      ),
      choiceView(false, t("It also runs every shot, fight and infection, and is told each result.")),
    ),
    hintView(t("You can change this later, even in mid-game under House rules.")),
  ];
}

/** @param {boolean} just_the_horde @param {string} line */
function choiceView(just_the_horde, line) {
  const isChosen = !isWayUnchosen() && live.state.options.just_the_horde === just_the_horde;
  return h(
    "button",
    { type: "button", onclick: () => choose(just_the_horde), "aria-pressed": isChosen },
    h("span.way", {}, h("b", {}, nameOf(just_the_horde)), just_the_horde && h("em", {}, t("Recommended"))),
    h("span", {}, line),
  );
}

/** Answers, and goes on to the first step that is still to do. @param {boolean} just_the_horde */
async function choose(just_the_horde) {
  const { game } = live.state;
  // Only the field that changes is sent, so that no other is reverted.
  if (!(await send({ do: "change_options", options: /** @type {Options} */ ({ just_the_horde }) }))) return;
  answeredIn = game;
  remember("way answered in", game);
  goTo(null);
}
