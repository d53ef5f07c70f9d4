// What the rules add to the table: arrows, ghosts, the earshot and fields of view.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { ahead, placed, pointsText, spotOf } from "./geometry.js";
import { label, pieceView, upright, viewpoint } from "./map.js";
import { modelsView, straysView, TOKEN_RADIUS, tokenBoxes } from "./models.js";
import { boxesOf, ghostLabelsView, orderView, previewTipsView, previewView, tipBox } from "./orders.js";

const WITHOUT_ARROWS = ["heroes_combat", "zombies_stand", "zombies_combat", "zombies_reform"];
/** A zombie that stays where it is, and turns by no more than this, has no move to show. */
const SLIGHT_TURN_DEG = 30;
/** The share of the table's upper edge that the preview's caption takes, and its length at full size. */
const CAPTION = { share: 0.44, length: 21 };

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
  const followers = new Set(probe ? [] : followersOfNoise(state));
  const resting = new Set(state.phase === "horde_move" ? state.models.map(({ id }) => id) : []);
  moves.forEach(({ id }) => resting.delete(id));
  const marks = (/** @type {Model} */ { id, side, noisy }) => [
    id === selected && "selected",
    side === "zombie" && resting.has(id) && "resting",
    hearers.has(id) && (probe ? showsOrders : showsHearing)(state) && "hears",
    followers.has(id) && hearers.has(id) && showsHearing(state) && "follows",
    noisy && showsHearing(state) && "noisy",
    probe?.see.includes(id) && "sees",
    probe?.charge.includes(id) && "would-charge",
  ];
  const earshot = probe ? [probe.earshot] : showsHearing(state) ? state.hearing.outline : [];
  const faint = (/** @type {Order} */ order) => (spotlit ? order.id !== spotlit : Boolean(probe));
  const tokens = tokenBoxes(state.models);
  const taken = [...tokens, ...(state.frozen ? moves.flatMap(boxesOf) : moves.map(tipBox))];
  const caption = !state.frozen && moves.length > 0 && captionView(state.layout, taken);
  // These choose their places before the names do, since a name can be told from farther off.
  const ghostLabels = state.frozen
    ? ghostLabelsView(moves, state, tokens, taken, faint)
    : previewTipsView(moves, tokens, taken, faint);
  return [
    state.layout.pieces.map((piece) => pieceView(piece)),
    closeup?.view.length ? h("path.view", { d: areaText(closeup.view) }) : null,
    earshot.length > 0 && h("path.earshot", { d: areaText(earshot) }),
    probe && h("circle.spot", { transform: placed(probe.at), r: 0.5 }),
    waveView(state),
    moves.map((order) => (state.frozen ? orderView : previewView)(order, faint(order))),
    straysView(state.models),
    modelsView(state.models, (model) => ({ ...propsOf?.(model), class: marks(model) }), taken),
    ghostLabels,
    caption,
  ];
}

/** Whether noise matters now. Once the horde is on its way, the earshot would only be clutter. @param {State} state */
export function showsHearing(state) {
  return showsOrders(state) && state.phase !== "horde_move";
}

/** @param {State} state */
function followersOfNoise({ hearing }) {
  const noises = hearing.groups.find(({ effect }) => effect === "follows")?.noises ?? [];
  return noises.flatMap(({ zombies }) => zombies);
}

/**
 * Says what the faint arrows are, in the margin at the screen's upper left, and adds its place to `taken`.
 * @param {Layout} layout @param {import("./labels.js").Box[]} taken
 */
function captionView({ width, depth }, taken) {
  const { quarters } = viewpoint;
  /** @type {Point} */
  const corner = [quarters < 2 ? 0 : width, quarters % 3 ? 0 : depth];
  const length = Math.min(CAPTION.length, CAPTION.share * (quarters % 2 ? depth : width));
  const start = ahead(corner, -90 * quarters, 0.5);
  taken.push({ at: ahead(start, 90 - 90 * quarters, length / 2), size: [length, 1] });
  const words = label(t("Preview: if the horde moved now"));
  return upright(start, h("g.caption", { transform: `scale(${length / CAPTION.length})` }, words));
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
