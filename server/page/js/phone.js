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
/** Ids begin afresh in each game, so in another the player is known only by name. */
let chosen = recall("my hero", { game: "", id: "", name: "" });

export function start() {
  show(pageView);
}

function pageView() {
  const { state, picture } = live;
  const seat = mySeat();
  const mine = seat?.id ?? "";
  const closeup = seat && closeups.read(mine, state.version, () => get(`models/${encodeURIComponent(mine)}`));
  const urgent = state.ending
    ? []
    : state.panel.cards.filter((card) => state.phase === "horde_move" || concerns(card, mine));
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
        [...urgent, ...(closeup?.cards ?? [])].map((card) =>
          cardView({ ...(card.more ?? card), buttons: [] }),
        ),
      ),
      scoresView(),
      storyView(6),
      buttonRow(seat && button(t("Another hero"), () => choose(null)), turnViewButton(), languageButton()),
    ),
  );
}

function chooserView() {
  const seats = live.state.players.map((seat) =>
    button(seat.name === seat.marker ? seat.name : `${seat.name} (${seat.marker})`, () => choose(seat), {
      key: seat.id,
    }),
  );
  return h(
    "section.card",
    {},
    h("h2", {}, t("Which hero is yours?")),
    seats.length ? buttonRow(seats) : h("p", {}, t("The game master has yet to enter the players.")),
  );
}

function mySeat() {
  const { game, players } = live.state;
  if (game === chosen.game) return players.find(({ id }) => id === chosen.id);
  const namesakes = players.filter(({ player }) => player.name && player.name === chosen.name);
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** @param {Seat | null} seat */
function choose(seat) {
  chosen = { game: live.state.game, id: seat?.id ?? "", name: seat?.player.name ?? "" };
  remember("my hero", chosen);
}

/** @param {Card} card @param {string} mine */
function concerns(card, mine) {
  return card.model === mine || card.rows.some(({ model }) => model === mine);
}
