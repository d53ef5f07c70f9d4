// A player's own view. It only looks.

import { get } from "./core/api.js";
import { h } from "./core/dom.js";
import { live, Lookup } from "./core/live.js";
import { recall, remember } from "./core/memory.js";
import { show } from "./core/screen.js";
import { t } from "./core/words.js";
import { cardView } from "./parts/cards.js";
import { button, buttonRow } from "./parts/controls.js";
import {
  clockView,
  endingView,
  languageButton,
  scoresView,
  staleView,
  storyView,
  turnView,
} from "./parts/standing.js";
import { mapView, turnViewButton } from "./table/map.js";
import { gameLayers } from "./table/overlay.js";

/** @type {Lookup<Closeup>} */
const closeups = new Lookup();
let mine = recall("hero", "");

export function start() {
  show(pageView);
}

function pageView() {
  const { state, picture } = live;
  const seat = state.players.find(({ id }) => id === mine);
  const closeup = seat && closeups.read(mine, state.version, () => get(`models/${encodeURIComponent(mine)}`));
  const urgent = state.ending
    ? []
    : state.panel.cards.filter((card) => state.phase === "horde_move" || concerns(card));
  return h(
    "div.phone",
    {},
    h("header.strip", {}, turnView(), clockView()),
    h(
      "main",
      {},
      staleView(),
      !seat && chooserView(),
      h(
        "div.stage",
        {},
        mapView(state.layout, { picture }, ...gameLayers(state, { selected: mine })),
        endingView(),
      ),
      h(
        "div.cards",
        {},
        [...urgent, ...(closeup?.cards ?? [])].map((card) => cardView({ ...card, buttons: [] })),
      ),
      scoresView(),
      storyView(6),
      buttonRow(seat && button(t("Another hero"), () => choose("")), turnViewButton(), languageButton()),
    ),
  );
}

function chooserView() {
  const seats = live.state.players.map(({ id, name, marker }) =>
    button(name === marker ? name : `${name} (${marker})`, () => choose(id)),
  );
  return h(
    "section.card",
    {},
    h("h2", {}, t("Which hero is yours?")),
    seats.length ? buttonRow(seats) : h("p", {}, t("The game master has yet to enter the players.")),
  );
}

/** @param {string} id */
function choose(id) {
  mine = id;
  remember("hero", id);
}

/** A mover's own charges are in its close-up already. @param {Card} card */
function concerns(card) {
  return (
    live.state.phase !== "heroes_move" &&
    (card.model === mine || card.rows.some(({ model }) => model === mine))
  );
}
