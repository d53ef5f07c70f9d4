// What the rules add to the table: arrows, ghosts, hearing rings and fields of view.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { placed, pointsText, spotOf } from "./geometry.js";
import { pieceView } from "./map.js";
import { modelsView, straysView, TOKEN_RADIUS, tokenBoxes } from "./models.js";
import { boxesOf, ghostLabelsView, orderView } from "./orders.js";

const WITHOUT_ARROWS = ["heroes_combat", "zombies_stand", "zombies_combat", "zombies_reform"];
/** A zombie that stays where it is, and turns by no more than this, has no move to show. */
const SLIGHT_TURN_DEG = 30;

/**
 * Every layer of a game in play, lowest first.
 * The other orders fade beside that of a `spotlit` zombie.
 * @param {State} state
 * @param {{ closeup?: Closeup | null, probe?: Probe | null, selected?: string | null,
 *   spotlit?: string | null, propsOf?: (model: Model) => Props }} [attention]
 */
export function gameLayers(state, { closeup, probe, selected, spotlit, propsOf } = {}) {
  const moves = movesLeft(state);
  const hearers = new Set(
    probe?.hear ?? state.orders.filter((order) => order.hears.length && !order.done).map(({ id }) => id),
  );
  const resting = new Set(state.phase === "horde_move" ? state.models.map(({ id }) => id) : []);
  moves.forEach(({ id }) => resting.delete(id));
  const marks = (/** @type {Model} */ { id, side }) => [
    id === selected && "selected",
    side === "zombie" && resting.has(id) && "resting",
    hearers.has(id) && showsOrders(state) && "hears",
    probe?.see.includes(id) && "sees",
    probe?.charge.includes(id) && "would-charge",
  ];
  const earshots = probe ? [probe.earshot] : heroesEarshots(state);
  const faint = (/** @type {Order} */ order) => (spotlit ? order.id !== spotlit : Boolean(probe));
  const tokens = tokenBoxes(state.models);
  const taken = [...tokens, ...moves.flatMap(boxesOf)];
  // These choose their places before the names do, since a name can be told from farther off.
  const ghostLabels = ghostLabelsView(moves, state, tokens, taken, faint);
  return [
    state.layout.pieces.map((piece) => pieceView(piece)),
    closeup?.view.length ? h("path.view", { d: areaText(closeup.view) }) : null,
    earshots.length > 0 && h("path.earshot", { d: areaText(earshots) }),
    probe && h("circle.spot", { transform: placed(probe.at), r: 0.5 }),
    waveView(state),
    moves.map((order) => orderView(order, faint(order))),
    straysView(state.models),
    modelsView(state.models, (model) => ({ ...propsOf?.(model), class: marks(model) }), taken),
    ghostLabels,
  ];
}

/** @param {State} state */
function heroesEarshots(state) {
  return showsOrders(state) && state.phase !== "horde_move" ? Object.values(state.earshots) : [];
}

/** The edges at which a wave is due, and a ring for each of its zombies. @param {State} state */
function waveView({ evening, layout: { width, depth } }) {
  const edges = {
    north: `M0 ${-depth}H${width}`,
    east: `M${width} 0V${-depth}`,
    south: `M0 0H${width}`,
    west: `M0 0V${-depth}`,
  };
  return h(
    "g.wave",
    {},
    evening.wave_edges.map((edge) => h("path", { d: edges[edge] })),
    evening.wave_spots.map((spot) => h("circle", { transform: placed(spotOf(spot)), r: TOKEN_RADIUS })),
  );
}

/** @param {State} state */
export function movesLeft(state) {
  if (!showsOrders(state)) return [];
  const facings = new Map(state.models.map((model) => [model.id, model.facing]));
  const turns = (/** @type {Order} */ order) =>
    degreesBetween(order.facing, facings.get(order.id) ?? 0) > SLIGHT_TURN_DEG;
  return state.orders.filter((order) => !order.done && (order.path.length > 1 || turns(order)));
}

/** The smaller angle between two facings. @param {number} a @param {number} b */
function degreesBetween(a, b) {
  return Math.abs(((a - b + 540) % 360) - 180);
}

export function legendView() {
  const names = {
    charge: t("charges"),
    failed: t("falls short"),
    advance: t("sees"),
    follow_noise: t("hears"),
    shamble: t("shambles"),
  };
  const sample = h(
    "svg",
    { viewBox: "0 -.5 3 1", "aria-hidden": true },
    h("polyline", { points: "0,0 3,0" }),
  );
  return h(
    "ul.legend",
    {},
    Object.entries(names).map(([action, name]) =>
      h("li.order", { class: action }, icon(action === "failed" ? "close" : action), sample, name),
    ),
  );
}

/** Where a move begins and ends, for a view to enlarge. @param {Order} order @param {Model[]} models */
export function extentOf(order, models) {
  return [...order.path, ...models.filter(({ id }) => id === order.id).map(spotOf)];
}

/** The areas as one SVG path, so that parts that overlap are no darker. @param {Point[][]} parts */
function areaText(parts) {
  return parts.map((part) => `M${pointsText(part)}z`).join("");
}

/** @param {State} state */
function showsOrders(state) {
  return !state.ending && !WITHOUT_ARROWS.includes(state.phase);
}
