// A zombie's move on the table: an arrow along its route, and a ghost with its number where it ends.
// A preview is only a faint arrow, whose tip is where the move would end.

import { h } from "../core/dom.js";
import { ahead, bearing, distance, placed, pointsText, shortened, spotOf } from "./geometry.js";
import { boxRound, labelBeside } from "./labels.js";
import { glyph, label, upright } from "./map.js";
import { badge, TOKEN_RADIUS } from "./models.js";

/** @typedef {import("./labels.js").Box} Box */

const GHOST_RADIUS = 0.74;
/** A hollow base with a pointed front. Models are round and solid, so nobody takes it for one. */
const GHOST_SHAPE = "M-.68 .6V-.42L0 -1.2L.68 -.42V.6z";
const GHOST_POINT = "M-.42 -.72L0 -1.2L.42 -.72z";
const HEAD_LENGTH = 0.6;
/** An arrow's head keeps this far from a model's middle, by drawing back so many inches. */
const HEAD_CLEARANCE = 0.65;
const HEAD_STEPS_BACK = [0, 0.3, 0.6, 0.9, 1.2, 1.5];
const OPEN_HEAD = `M-.38 ${HEAD_LENGTH}L0 0L.38 ${HEAD_LENGTH}`;
const ICON_RADIUS = 0.5;
/** Anything nearer to a ghost's middle than this would touch its number. */
const NUMBER_CLEARANCE = 1.5;
const NEEDS_ALONG_ARROW = 2.4;
/** Letters, so that nobody takes one for a zombie's number. */
const TURNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @param {Order} order @param {boolean} faint */
export function orderView(order, faint) {
  const end = spotOf(order.ghost);
  const line = shortened(routeOf(order), GHOST_RADIUS + 0.55);
  const tip = line[line.length - 1];
  const long = distance(order.path[0], tip) > TOKEN_RADIUS;
  return h(
    "g.order",
    propsOf(order, faint),
    long && h("polyline.shadow", { points: pointsText(line) }),
    long && h("polyline", { points: pointsText(line) }),
    long && h("path.head", { d: "M-.4 .1L0 -.6L.4 .1z", transform: placed(tip, bearing(tip, end)) }),
    h(
      "g.ghost",
      { transform: placed(end, order.ghost.facing) },
      h("path.shadow", { d: GHOST_SHAPE }),
      h("path.outline", { d: GHOST_SHAPE }),
      h("path.point", { d: GHOST_POINT }),
    ),
    upright(iconPlace(order), badge("kind", [0, 0], glyph(hasFailed(order) ? "close" : order.action, 0.8))),
  );
}

/** @param {Order} order @param {boolean} faint */
export function previewView(order, faint) {
  return h("g.order.preview", propsOf(order, faint), h("polyline", { points: pointsText(routeOf(order)) }));
}

/** What labels must keep off in a preview. @param {Order} order */
export function tipBox(order) {
  return boxRound(spotOf(order.ghost), HEAD_LENGTH);
}

/**
 * The end of each faint arrow, and the roll that a charge would need. They go above the models, since a move
 * often ends where another zombie still stands.
 * @param {Order[]} moves @param {Box[]} tokens where the models are drawn
 * @param {Box[]} taken @param {(order: Order) => boolean} faint
 */
export function previewTipsView(moves, tokens, taken, faint) {
  return moves.map((order) =>
    h(
      "g.ghost-labels.preview",
      propsOf(order, faint(order)),
      order.path.length > 1 && tipView(order, tokens),
      isUnrolled(order) && needsView(order, taken),
    ),
  );
}

/**
 * A dot where the move ends, and the arrow's head, which draws back if it would hide a model's number.
 * @param {Order} order @param {Box[]} tokens
 */
function tipView(order, tokens) {
  const route = routeOf(order);
  const backBy = (/** @type {number} */ length) => shortened(route, length).slice(-1)[0];
  const isClear = (/** @type {number} */ length) =>
    tokens.every(({ at }) => distance(at, backBy(length)) > HEAD_CLEARANCE);
  const back = HEAD_STEPS_BACK.find(isClear) ?? 0;
  const transform = placed(backBy(back), bearing(backBy(back + HEAD_LENGTH), backBy(back)));
  return [
    ["path.shadow", "path.head"].map((part) => h(part, { d: OPEN_HEAD, transform })),
    h("circle.tip", { transform: placed(spotOf(order.ghost)), r: 0.17 }),
  ];
}

/** The line of a move, to where the model is put down. @param {Order} order */
function routeOf({ path, ghost }) {
  return [...path.slice(0, -1), spotOf(ghost)];
}

/** What labels must keep off. @param {Order} order */
export function boxesOf(order) {
  return [ghostBox(order), boxRound(iconPlace(order), ICON_RADIUS)];
}

/**
 * The words by each ghost. Its number is inside, unless a model that has yet to move stands there.
 * @param {Order[]} moves @param {State} state @param {Box[]} tokens where the models are drawn
 * @param {Box[]} taken @param {(order: Order) => boolean} faint
 */
export function ghostLabelsView(moves, { models }, tokens, taken, faint) {
  const turns = turnsOf(moves);
  const covers = tokens.map(({ at }) => at);
  return moves.map((order) => {
    const ghost = ghostBox(order);
    const digits = (models.find(({ id }) => id === order.id)?.marker ?? order.id).replace("Z", "");
    const number = label(digits, digits.length > 2 ? "number long" : "number");
    const fits = covers.every((at) => distance(at, ghost.at) > NUMBER_CLEARANCE);
    if (fits) covers.push(ghost.at);
    const turn = turns.get(order.id);
    return h(
      "g.ghost-labels",
      propsOf(order, faint(order)),
      fits ? upright(ghost.at, number) : labelBeside(ghost, [1.3, 1], taken, number),
      turn && labelBeside(ghost, [1, 1], taken, turnView(turn)),
      isUnrolled(order) && needsView(order, taken),
    );
  });
}

/**
 * The roll that a charge needs. It goes by the arrow's tail, away from the crowd round the prey.
 * @param {Order} order
 * @param {Box[]} taken
 */
function needsView({ path, needs }, taken) {
  const [start, next = start] = path;
  const at = ahead(start, bearing(start, next), Math.min(NEEDS_ALONG_ARROW, distance(start, next) / 2));
  const text = `${needs}+`;
  return labelBeside(boxRound(at, 0.1), [0.8 * text.length, 1], taken, label(text, "needs"));
}

/** @param {Order} order */
function ghostBox(order) {
  return boxRound(spotOf(order.ghost), GHOST_RADIUS);
}

/**
 * Where an order's icon goes: behind the ghost's shoulder, clear of its arrow and of a hero that it touches.
 * @param {Order} order
 */
function iconPlace({ ghost }) {
  return ahead(spotOf(ghost), ghost.facing + 115, GHOST_RADIUS + 0.36);
}

/** @param {Order} order */
function hasFailed(order) {
  return order.action === "charge" && order.reached === false;
}

/** @param {Order} order */
function isUnrolled(order) {
  return order.needs !== null && order.reached === null;
}

/** @param {Order} order @param {boolean} faint */
function propsOf(order, faint) {
  const classes = [
    hasFailed(order) ? "failed" : order.action,
    faint && "faint",
    isUnrolled(order) && "unrolled",
  ];
  return { key: order.id, "data-id": order.id, class: classes };
}

/**
 * The order in which to move: 1 for a move that others wait for, 2 for those, and so on. Others have none.
 * @param {Order[]} moves
 */
function turnsOf(moves) {
  /** @type {Map<string, number>} */
  const turns = new Map();
  for (const { id, waits_for } of moves)
    turns.set(id, 1 + Math.max(0, ...waits_for.map((other) => turns.get(other) ?? 0)));
  const awaited = new Set(moves.flatMap(({ waits_for }) => waits_for));
  return new Map([...turns].filter(([id, turn]) => turn > 1 || awaited.has(id)));
}

/** @param {number} turn */
function turnView(turn) {
  const plate = h("rect", { x: -0.45, y: -0.45, width: 0.9, height: 0.9, rx: 0.1 });
  return h("g.sequence", {}, plate, label(TURNS[Math.min(turn, TURNS.length) - 1]));
}
