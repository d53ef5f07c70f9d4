// The edge of the table at which the player stands, and the zombies that are theirs to move from it.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { recall, remember } from "../core/memory.js";
import { prefer } from "../core/preferences.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { cardView } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import { bearing, distance, middle } from "../table/geometry.js";
import { mapView, viewpoint } from "../table/map.js";
import { gameLayers } from "../table/overlay.js";

/** Moves share a picture while they lie within this of its middle. A phone then shows them twice as large. */
const PATCH_RADIUS_IN = 9;

let known = recall("knows its edge", false);

/** The edges' names, in order of the quarter turns of the view that bring each to the bottom. */
function edgeNames() {
  return [t("south"), t("east"), t("north"), t("west")];
}

export function edgeQuestionView() {
  if (known) return null;
  const edges = edgeNames().map((name, quarters) => button(name, () => standAt(quarters)));
  return h(
    "section.card",
    {},
    h("h2", {}, t("Which edge do you stand at?")),
    hintView(t("The edges are named on the table below.")),
    h("div.buttons.edges", {}, edges),
  );
}

export function edgeButton() {
  function askAgain() {
    known = false;
    scrollTo(0, 0);
  }
  return (
    known &&
    button(t("My edge: {edge}", { edge: edgeNames()[viewpoint.quarters] }), askAgain, { icon: "turn" })
  );
}

/**
 * While the horde moves: this edge's moves, enlarged a few at a time, each picture with its orders in words.
 */
export function edgeMovesView() {
  const { phase, ending, panel, orders, layout } = live.state;
  if (phase !== "horde_move" || ending || !known) return null;
  const rows = panel.cards.filter(({ tone }) => tone !== "beside").flatMap((card) => card.rows);
  const moves = orders.filter((order) => isAtMyEdge(order) && rows.some(({ model }) => model === order.id));
  if (moves.every(({ done }) => done))
    return h("p.card.good", {}, t("No zombie is left to move at your edge."));
  return patchesOf(moves).map((patch) => {
    const own = rows.filter(({ model }) => patch.some(({ id }) => id === model));
    const card = { ...panel.cards[0], title: "", rows: own.map((row) => ({ ...row, buttons: [] })) };
    const focus = patch.flatMap(({ path }) => path);
    const map = mapView(layout, { picture: live.picture, focus }, ...gameLayers(live.state));
    return h("div.patch", { key: patch[0].id }, h("div.stage", {}, map), cardView(card));
  });
}

/** @param {number} quarters */
function standAt(quarters) {
  known = true;
  viewpoint.quarters = quarters;
  remember("knows its edge", true);
  prefer("turn", 90 * quarters);
}

/** @param {Order} order */
function isAtMyEdge({ path }) {
  const { width, depth } = live.state.layout;
  const fromSouth = 180 - bearing([width / 2, depth / 2], path[0]);
  return Math.round(fromSouth / 90) % 4 === viewpoint.quarters;
}

/**
 * Groups moves that can share a picture, from the player's left to their right. Moves that are made stay in,
 * so that the pictures hold still.
 * @param {Order[]} moves
 */
function patchesOf(moves) {
  const rightward = (/** @type {Order} */ { path: [[x, y]] }) => [x, y, -x, -y][viewpoint.quarters];
  /** @type {Order[][]} */
  const patches = [];
  for (const move of [...moves].sort((a, b) => rightward(a) - rightward(b))) {
    const patch = patches.find((others) => fitTogether([...others, move]));
    if (patch) patch.push(move);
    else patches.push([move]);
  }
  return patches;
}

/** @param {Order[]} moves */
function fitTogether(moves) {
  const points = moves.flatMap(({ path }) => path);
  const centre = middle(points);
  return points.every((at) => distance(centre, at) <= PATCH_RADIUS_IN);
}
