// The side panel: what to do now.

import { ask, send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, moment } from "../core/live.js";
import { change } from "../core/screen.js";
import { t } from "../core/words.js";
import { openLog } from "../dialogs/log.js";
import { newGameButtons, resultsLinks } from "../dialogs/games.js";
import { hintView, titledCard, wordsView } from "../parts/blocks.js";
import { buttonsView, cardView } from "../parts/cards.js";
import { button, buttonRow } from "../parts/controls.js";
import { tieButtonView } from "../parts/ending.js";
import { steadyHearingView } from "../parts/hearing.js";
import { icon } from "../parts/icons.js";
import { openMore } from "../parts/more.js";
import { phaseCardsView, scoresView, storyView } from "../parts/standing.js";
import { legendView } from "../table/overlay.js";
import { attention, closeup, openTab, probe, select, showsTab } from "./attention.js";
import { nextMove } from "./board.js";
import { diceSwitch, press } from "./dicepad.js";
import { areDiceOutOfSight, areDiceUntold, showTheDice } from "./later_dice.js";

/** Whoever is moving the game on in a hurry should still get to see who has won. */
const APPLAUSE_MS = 3000;
const STORY_LINES = 12;
const TURN_STEP_DEG = 45;
/** A list is enlarged only while it stays this wide. A player's line needs the width of a phone. */
const NARROWEST_REM = { lines: 26, moves: 19 };

/** @type {import("../parts/cards.js").Hands} */
export const hands = { press, select, more: (card) => openMore(card, press), unasked: true };
let lastDrawn = { view: "", moment: "" };

/** @param {(() => Child) | null} stepView a step of the set-up, which the first tab then holds */
export function panelView(stepView) {
  const { tab, selected, spot } = attention;
  const looking = selected || spot;
  /** @param {typeof attention.tab} each @param {string} name */
  const tabButton = (each, name) => button(name, () => openTab(each), { pressed: showsTab(each) });
  const view = `${looking} ${tab}`;
  // A list that the game master has asked for is no surprise, and takes taps at once.
  hands.unasked = view === lastDrawn.view || moment() !== lastDrawn.moment;
  lastDrawn = { view, moment: moment() };
  const views = { now: stepView ?? phaseView, horde: hordeView, scores: standingsView };
  const isList = !looking && !(tab === "now" && stepView);
  const isMoves = tab === "now" && live.state.phase === "horde_move" && !live.state.ending;
  const props = {
    key: `${view} ${moment()} ${isList}`,
    tabindex: 0,
    "data-narrowest": isList && (isMoves ? NARROWEST_REM.moves : NARROWEST_REM.lines),
    "data-shows": isMoves && nextMove() ? "one" : "all",
  };
  return [
    h(
      "nav.tabs",
      { "aria-label": t("Panel") },
      tabButton("now", t("Now")),
      tabButton("horde", t("Horde")),
      tabButton("scores", t("Scores")),
    ),
    h("div.scroll", props, looking ? closeupView() : views[tab]()),
  ];
}

function phaseView() {
  const { panel, ending, phase, game, options } = live.state;
  if (ending) return [tieButtonView(), scoresView(select), buttonRow(resultsLinks(game), newGameButtons())];
  const next = nextMove();
  const alone = button(t("One at a time"), () => (attention.oneAtATime = !attention.oneAtATime), {
    icon: "zoom",
    pressed: attention.oneAtATime,
  });
  const tools =
    phase === "horde_move"
      ? alone
      : buttonsView(panel.buttons, hands, !options.just_the_horde && diceSwitch());
  return [
    h("div.brief", {}, h("h2.unseen", {}, panel.title), hintView(panel.hint), tools),
    next ? nextMoveView(next) : phaseCardsView(hands),
    steadyHearingView(),
  ];
}

/** What the large button and the space bar do in a game. @returns {LargeAction} */
export function mainAction() {
  const next = nextMove();
  const { panel, ending } = live.state;
  if (ending) {
    const act = () => ask("games", { same_players: true, game: live.state.game });
    return {
      label: t("New game"),
      note: t("With the same players"),
      meaning: moment(),
      act,
      restMs: APPLAUSE_MS,
    };
  }
  if (next) {
    const act = () => send({ do: "carry_out", id: next.id });
    return { label: t("Done"), note: nameOf(next.id), meaning: next.id, act };
  }
  const warned = attention.warnedAt === moment();
  function act() {
    const hidesDice = areDiceOutOfSight();
    if (!warned && (panel.warning || hidesDice)) {
      change(attention, { warnedAt: moment() });
      if (hidesDice) showTheDice();
    } else if (panel.advance.command) void send(panel.advance.command).then(() => select(null));
  }
  const label = warned && (panel.warning || areDiceUntold()) ? t("Move on anyway") : panel.advance.label;
  return { label, note: panel.next, meaning: `${moment()} ${warned}`, act };
}

/** @param {Order} order */
function nextMoveView(order) {
  return h(
    "section.card.large",
    {},
    h("h3", {}, nameOf(order.id)),
    h("p", {}, iconOf(order), order.instruction),
    h("p.detail", {}, order.reason),
  );
}

function hordeView() {
  const { orders, frozen } = live.state;
  const adding = attention.placing === "zombie";
  const lines = orders.map((order) =>
    h(
      "li.row",
      { key: order.id, "data-id": order.id, class: order.done && "faded" },
      h(
        "div.said",
        {},
        iconOf(order),
        wordsView(
          button(`${nameOf(order.id)}: ${order.instruction}`, () => select(order.id), { class: "name" }),
          h("span.detail", {}, order.reason),
        ),
      ),
    ),
  );
  return [
    h("h2", {}, frozen ? t("The orders") : t("If the horde moved now")),
    legendView(),
    h(
      "div.tools",
      {},
      button(t("Add zombies by tapping"), () => (attention.placing = adding ? null : "zombie"), {
        icon: "plus",
        pressed: adding,
      }),
    ),
    orders.length
      ? h("ol.card.orders", {}, lines)
      : hintView(t("There are no zombies yet. Put their markers under the camera, or add them here.")),
  ];
}

function standingsView() {
  const { destroyed, game } = live.state;
  return [
    h("h2", {}, t("Scores")),
    scoresView(select),
    destroyed.length > 0 &&
      titledCard(
        t("Destroyed"),
        buttonRow(destroyed.map(({ id, name }) => button(name, () => select(id), { key: id }))),
      ),
    storyView(STORY_LINES),
    buttonRow(button(t("The whole story"), () => openLog(game), { icon: "scroll" })),
  ];
}

function closeupView() {
  const model = live.state.models.find(({ id }) => id === attention.selected);
  const cards = attention.selected ? closeup()?.cards : [probe()?.card];
  return [
    h(
      "div.tools",
      {},
      button(t("Back"), () => select(null), { icon: "close" }),
      model && handlingButtons(model),
    ),
    h(
      "div.cards.closeup",
      {},
      cards?.map((card) => card && cardView(card, { press: pressInCloseup, select })),
    ),
  ];
}

/**
 * Presses a close-up's button. After a fate there is no more to say, so the list comes back.
 * @param {CardButton} pressed
 */
function pressInCloseup(pressed) {
  if (["set_fate", "slay"].includes(pressed.command?.do ?? "")) select(null);
  return press(pressed);
}

/** @param {Model} model */
function handlingButtons(model) {
  const placing = attention.placing === "selected";
  /** @param {string} label @param {string} icon @param {number} degrees */
  const turnButton = (label, icon, degrees) =>
    button(label, () => send({ do: "nudge", id: model.id, degrees }), { icon, bare: true, repeats: true });
  return buttonRow(
    button(t("Move"), () => (attention.placing = placing ? null : "selected"), {
      icon: "move",
      pressed: placing,
    }),
    turnButton(t("Turn left"), "turn_back", -TURN_STEP_DEG),
    turnButton(t("Turn right"), "turn", TURN_STEP_DEG),
  );
}

/** @param {string} id */
function nameOf(id) {
  return live.state.models.find((model) => model.id === id)?.name ?? id;
}

/** @param {Order} order */
function iconOf(order) {
  return icon(order.reached === false ? "close" : order.action);
}
