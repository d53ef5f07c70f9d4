// The side panel: what to do now.

import { ask, send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { t } from "../core/words.js";
import { openLog } from "../dialogs/log.js";
import { newGameButtons, resultsLink } from "../dialogs/games.js";
import { buttonsView, cardView } from "../parts/cards.js";
import { button, buttonRow } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { scoresView, storyView } from "../parts/standing.js";
import { remediesView } from "../setup/webcam.js";
import { legendView } from "../table/overlay.js";
import { attention, closeup, probe, select } from "./attention.js";
import { nextMove, place } from "./board.js";
import { diceSwitch, press } from "./dicepad.js";
import { photoView } from "./photo.js";

export const hands = { press, select };
const panel = { tab: "now" };

/** @param {Child} now what the first tab holds */
export function panelView(now) {
  const tabs = { now: t("Now"), horde: t("Horde"), scores: t("Scores") };
  const looking = attention.selected || attention.spot;
  /** @param {string} tab */
  function open(tab) {
    select(null);
    change(panel, { tab });
  }
  const body = looking
    ? closeupView()
    : panel.tab === "horde"
      ? hordeView()
      : panel.tab === "scores"
        ? standingsView()
        : now;
  return [
    h(
      "nav.tabs",
      { "aria-label": t("Panel") },
      Object.entries(tabs).map(([tab, name]) =>
        button(name, () => open(tab), { pressed: !looking && panel.tab === tab }),
      ),
    ),
    h(
      "div.scroll",
      { key: `${looking} ${panel.tab} ${live.state.phase}`, tabindex: 0 },
      photoView(),
      warningsView(),
      body,
    ),
  ];
}

export function showsThePhase() {
  return panel.tab === "now" && !attention.selected && !attention.spot;
}

export function phaseView() {
  const { panel, ending, phase, game } = live.state;
  if (ending) return [scoresView(select), buttonRow(newGameButtons(), resultsLink(game))];
  const next = nextMove();
  const alone = button(t("One at a time"), () => (attention.oneAtATime = !attention.oneAtATime), {
    icon: "zoom",
    pressed: attention.oneAtATime,
  });
  return [
    h("h2", {}, panel.title),
    h("p.hint", {}, panel.hint),
    h("div.tools", {}, phase === "horde_move" ? alone : [buttonsView(panel.buttons, hands), diceSwitch()]),
    noticesView(),
    next
      ? nextMoveView(next)
      : h(
          "div.cards",
          {},
          panel.cards.map((card) => cardView(card, hands)),
        ),
  ];
}

export function noticesView() {
  return h(
    "div.cards",
    {},
    live.state.notices.map((card) => cardView(card, hands)),
  );
}

/** What the large button and the space bar do in a game. */
export function mainAction() {
  const next = nextMove();
  const { panel, ending } = live.state;
  if (ending)
    return { label: t("New game"), note: "", act: () => ask("games", { same_players: true }), sure: false };
  if (next)
    return { label: t("Done"), note: "", act: () => send({ do: "carry_out", id: next.id }), sure: true };
  return {
    label: panel.advance.label,
    note: panel.next,
    act: () => press(panel.advance).then(() => select(null)),
    sure: true,
  };
}

function warningsView() {
  const { fault, camera, resumed, demo, question } = live.state;
  const resuming = [
    h("p", {}, t("This is your saved game, just as you left it.")),
    buttonRow(newGameButtons()),
  ];
  return h(
    "div.cards",
    {},
    [fault, camera.fault].map(
      (text) => text && h("p.card.warning", { role: "alert" }, icon("warning"), text),
    ),
    remediesView(),
    question && cardView(question, hands),
    resumed && !question && !demo && !live.state.ending && h("section.card.hint", {}, resuming),
  );
}

/** @param {Order} order */
function nextMoveView(order) {
  return h(
    "section.card.large",
    {},
    h("h3", {}, nameOf(order.id)),
    h("p", {}, icon(order.action), order.instruction),
    h("p.detail", {}, order.reason),
  );
}

function hordeView() {
  const { orders, frozen } = live.state;
  const adding = attention.placing === "zombie";
  const lines = orders.map((order) =>
    h(
      "li.row",
      { "data-id": order.id, class: order.done && "done" },
      h(
        "div.said",
        {},
        icon(order.action),
        h(
          "div.words",
          {},
          h(
            "b",
            {},
            button(`${nameOf(order.id)}: ${order.instruction}`, () => select(order.id), { class: "name" }),
          ),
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
      : h("p.hint", {}, t("There are no zombies yet. Put their markers under the camera, or add them here.")),
  ];
}

function standingsView() {
  const { destroyed, game } = live.state;
  return [
    h("h2", {}, t("Scores")),
    scoresView(select),
    destroyed.length > 0 &&
      h(
        "section.card",
        {},
        h("h3", {}, t("Destroyed")),
        buttonRow(destroyed.map(({ id, name }) => button(name, () => select(id)))),
      ),
    storyView(12),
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
    attention.placing && h("p.hint", {}, t("Tap the table where it should stand.")),
    h(
      "div.cards.closeup",
      {},
      cards?.map((card) => card && cardView(card, hands)),
    ),
  ];
}

/** @param {Model} model */
function handlingButtons(model) {
  const placing = attention.placing === "selected";
  return buttonRow(
    button(t("Move"), () => (attention.placing = placing ? null : "selected"), {
      icon: "move",
      pressed: placing,
    }),
    button(t("Turn left"), () => place(model, { facing: model.facing - 45 }), {
      icon: "turn_back",
      bare: true,
    }),
    button(t("Turn right"), () => place(model, { facing: model.facing + 45 }), { icon: "turn", bare: true }),
  );
}

/** @param {string} id */
function nameOf(id) {
  return live.state.models.find((model) => model.id === id)?.name ?? id;
}
