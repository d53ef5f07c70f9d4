// What the rules add to the table: arrows, ghosts, hearing rings and fields of view.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { ahead, bearing, distance, placed, pointsText, shortened, spotOf } from "./geometry.js";
import { glyph, label, pieceView, upright } from "./map.js";
import { APART_IN_A_FIGHT, badge, modelsView, noseView, straysView, TOKEN_RADIUS } from "./models.js";

const GHOST_RADIUS = 0.62;
const WITHOUT_ARROWS = ["heroes_combat", "zombies_stand", "zombies_combat", "zombies_reform"];

/**
 * Every layer of a game in play, lowest first.
 * The other orders fade beside that of a `spotlit` zombie.
 * @param {State} state
 * @param {{ closeup?: Closeup | null, probe?: Probe | null, selected?: string | null, spotlit?: string | null, propsOf?: (model: Model) => Props }} [attention]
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
  const earshots = probe
    ? [probe.earshot]
    : showsOrders(state) && state.phase !== "horde_move"
      ? Object.values(state.earshots)
      : [];
  const faint = (/** @type {Order} */ order) => (spotlit ? order.id !== spotlit : Boolean(probe));
  return [
    state.layout.pieces.map((piece) => pieceView(piece)),
    closeup?.view.length ? h("path.view", { d: areaText(closeup.view) }) : null,
    earshots.length > 0 && h("path.earshot", { d: areaText(earshots) }),
    probe && h("circle.spot", { transform: placed(probe.at), r: 0.5 }),
    moves.map((order) => orderView(order, turnOf(order, moves, state.frozen), faint(order))),
    straysView(state.models),
    modelsView(state.models, (model) => ({ ...propsOf?.(model), class: marks(model) })),
  ];
}

/** @param {State} state */
export function movesLeft(state) {
  if (!showsOrders(state)) return [];
  const facings = new Map(state.models.map((model) => [model.id, model.facing]));
  const turns = (/** @type {Order} */ order) =>
    Math.abs(((order.facing - (facings.get(order.id) ?? 0) + 540) % 360) - 180) > 30;
  return state.orders.filter((order) => !order.done && (order.path.length > 1 || turns(order)));
}

export function legendView() {
  const names = {
    charge: t("charges"),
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
      h("li.order", { class: action }, icon(action), sample, name),
    ),
  );
}

/** Where a move begins and ends, for a view to enlarge. @param {Order} order @param {Model[]} models */
export function extentOf(order, models) {
  return [...order.path, ...models.filter(({ id }) => id === order.id).map(spotOf)];
}

/** One path, so that parts that overlap are no darker. @param {Point[][]} parts */
function areaText(parts) {
  return parts.map((part) => `M${pointsText(part)}z`).join("");
}

/** @param {State} state */
function showsOrders(state) {
  return !state.ending && !WITHOUT_ARROWS.includes(state.phase);
}

/** 1 for a move that others wait for, 2 for those, and so on. 0 if nobody is in anybody's way. @param {Order} order @param {Order[]} moves @param {boolean} frozen */
function turnOf(order, moves, frozen) {
  /** @type {Map<string, number>} */
  const turns = new Map();
  for (const { id, waits_for } of frozen ? moves : [])
    turns.set(id, 1 + Math.max(0, ...waits_for.map((other) => turns.get(other) ?? 0)));
  const turn = turns.get(order.id) ?? 0;
  return turn > 1 || moves.some(({ waits_for }) => waits_for.includes(order.id)) ? turn : 0;
}

/** @param {Order} order @param {number} turn @param {boolean} faint */
function orderView(order, turn, faint) {
  const [start, berth] = [order.path[0], order.path[order.path.length - 1]];
  // A charger ends flush with its prey, whose token would hide the ghost.
  const end =
    order.needs && order.reached !== false ? ahead(berth, order.facing, -APART_IN_A_FIGHT / 2) : berth;
  const line = shortened([...order.path.slice(0, -1), end], GHOST_RADIUS + 0.55);
  const tip = line[line.length - 1];
  const long = distance(start, tip) > TOKEN_RADIUS;
  return h(
    "g.order",
    {
      key: order.id,
      "data-id": order.id,
      class: [order.action, faint && "faint", order.needs && order.reached === null && "unrolled"],
    },
    long && h("polyline.shadow", { points: pointsText(line) }),
    long && h("polyline", { points: pointsText(line) }),
    long && h("path.head", { d: "M-.4 .1L0 -.6L.4 .1z", transform: placed(tip, bearing(tip, end)) }),
    h(
      "g.ghost",
      { transform: placed(end, order.facing) },
      h("g", { transform: "scale(.75)" }, noseView()),
      h("circle", { r: GHOST_RADIUS }),
    ),
    upright(end, glyph(order.action, 0.85), turn > 0 && badge("turn", [0.75, -0.7], label(turn))),
    order.needs !== null &&
      order.reached === null &&
      upright(ahead(start, bearing(start, line[1] ?? end), 2.4), label(`${order.needs}+`, "needs")),
  );
}
