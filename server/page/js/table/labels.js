// Finds each label a free place near what it belongs to, so that labels neither pile up nor go missing.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { ahead, distance, pointsText } from "./geometry.js";
import { upright, viewpoint } from "./map.js";

/** @typedef {{ at: Point, size: Point }} Box Its size is across and down the screen, in inches. */

/** Bearings on the screen, best first. */
const SIDES = [180, 0, 90, 270, 135, 225, 45, 315, 160, 200, 20, 340, 110, 250, 70, 290];
const STEPS_OUT = Array.from({ length: 24 }, (_, step) => step / 2);
/** A label may hang this far over the table's edge, and still be on the screen. */
const OVERHANG = 0.9;

/** @param {Point} at @param {number} radius @returns {Box} */
export function boxRound(at, radius) {
  return { at, size: [2 * radius, 2 * radius] };
}

/** @param {Box} box @param {Box[]} taken */
function isClear(box, taken) {
  const [east, north] = onTheTable(box.size);
  return taken.every(({ at, size }) => {
    const [otherEast, otherNorth] = onTheTable(size);
    return (
      Math.abs(at[0] - box.at[0]) >= (east + otherEast) / 2 ||
      Math.abs(at[1] - box.at[1]) >= (north + otherNorth) / 2
    );
  });
}

/**
 * Draws `content` at the nearest free place, with a line to its owner, and adds that place to `taken`.
 * @param {Box} owner @param {Point} size @param {Box[]} taken @param {Child} content
 */
export function labelBeside(owner, size, taken, content) {
  const at = freePlace(owner, size, taken);
  taken.push({ at, size });
  const share = owner.size[0] / 2 / distance(owner.at, at);
  const rim = /** @type {Point} */ (owner.at.map((from, axis) => from + share * (at[axis] - from)));
  return [h("polyline.leader", { points: pointsText([rim, at]) }), upright(at, content)];
}

/** @param {Box} owner @param {Point} size @param {Box[]} taken */
function freePlace(owner, size, taken) {
  for (const gap of STEPS_OUT) {
    const places = SIDES.map((side) => beside(owner, size, side, gap));
    const free = places.find((at) => isInView({ at, size }) && isClear({ at, size }, taken));
    if (free) return free;
  }
  return beside(owner, size, SIDES[0], 0);
}

/**
 * The middle of a label that is `gap` from its owner's box.
 * @param {Box} owner @param {Point} size @param {number} side @param {number} gap
 */
function beside(owner, size, side, gap) {
  const step = ahead([0, 0], side, 1);
  const clear = Math.min(...size.map((own, axis) => (own + owner.size[axis]) / 2 / Math.abs(step[axis])));
  return ahead(owner.at, side - 90 * viewpoint.quarters, clear + gap + 0.01);
}

/** @param {Box} box */
function isInView({ at, size }) {
  const { width, depth } = live.state.layout;
  return onTheTable(size).every((length, axis) => {
    const half = [width, depth][axis] / 2;
    return Math.abs(at[axis] - half) + length / 2 <= half + OVERHANG;
  });
}

/** A size on the screen, as east by north. @param {Point} size */
function onTheTable([across, down]) {
  return viewpoint.quarters % 2 ? [down, across] : [across, down];
}
