// The table: the straightened picture, dimmed, under whatever layers a page gives it.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { prefer, preferred } from "../core/preferences.js";
import { t } from "../core/words.js";
import { button } from "../parts/controls.js";
import { ICONS } from "../parts/icons.js";
import { ahead, bearing, distance, middle, placed, pointsText } from "./geometry.js";
import { gestureHandler } from "./gestures.js";

const MARGIN = 1;
const GRID_EVERY = 6;
/** An enlarged view shows at least this far from its middle, and this much beyond what it enlarges. */
const FOCUS = { leastRadius: 6, margin: 3 };
/** The picture is a whole number of these inches across, margins included. */
const PICTURE_STEP = 1 / 3;

export const viewpoint = { quarters: preferred("turn", [0, 90, 180, 270], 0) / 90 };

/**
 * @param {Layout} layout
 * @param {{ picture?: string, focus?: Point[], gesture?: Gesture }} options `focus` is what to enlarge
 * @param {...Child} layers
 */
export function mapView(layout, { picture, focus, gesture }, ...layers) {
  const { width, depth } = layout;
  const [across, down] = [width, depth].map(
    (side) => Math.ceil((side + 2 * MARGIN) / PICTURE_STEP) * PICTURE_STEP,
  );
  const plane = h(
    "g.plane",
    { transform: `rotate(${viewpoint.quarters * 90})`, onpointerdown: gesture && gestureHandler(gesture) },
    h("rect.mat", { x: 0, y: -depth, width, height: depth }),
    picture
      ? h("image.picture", { href: picture, x: -MARGIN, y: -depth - MARGIN, width: across, height: down })
      : gridView(layout),
    h("rect.rim", { x: 0, y: -depth, width, height: depth }),
    compassView(layout),
    layers.map((layer) => h("g", {}, layer)),
  );
  const props = {
    class: [gesture && "handled", picture && "filmed"],
    viewBox: viewBox(layout, focus),
    role: "group",
  };
  return h("svg.map", { ...props, "aria-label": t("The table") }, plane);
}

export function turnViewButton() {
  function turn() {
    viewpoint.quarters = (viewpoint.quarters + 1) % 4;
    prefer("turn", 90 * viewpoint.quarters);
  }
  return button(t("Turn the view"), turn, { icon: "turn", repeats: true });
}

/**
 * A group at this point that stays upright however the view is turned.
 * @param {Point} at
 * @param {...Child} children
 */
export function upright(at, ...children) {
  return h("g", { transform: placed(at, -90 * viewpoint.quarters) }, children);
}

/**
 * Text on the table. It is set large and scaled down, since browsers round or enlarge type that is a pixel
 * high.
 * @param {string | number} text
 * @param {string | false} [kind]
 */
export function label(text, kind) {
  return h("text", { class: kind, transform: "scale(.05)" }, text);
}

/** An icon this many inches across, about the origin. @param {string} name @param {number} size */
export function glyph(name, size) {
  return h("path.glyph", { d: ICONS[name], transform: `scale(${size / 24}) translate(-12 -12)` });
}

/** @param {Piece} piece @param {Props} [props] */
export function pieceView(piece, props = {}) {
  const classes = [
    piece.kind,
    piece.blocks_sight && "blocks-sight",
    piece.blocks_movement && "blocks-movement",
    props.class,
  ];
  const name = upright(middle(piece.polygon), label(live.state.terrain_names[piece.name] ?? piece.name));
  return h(
    "g.piece",
    { ...props, class: classes },
    h("polygon", { points: pointsText(piece.polygon) }),
    name,
  );
}

/** @param {Layout} layout @param {Point[] | undefined} focus */
function viewBox({ width, depth }, focus) {
  const centre = focus ? middle(focus) : /** @type {Point} */ ([width / 2, depth / 2]);
  const reach =
    focus && 2 * Math.max(FOCUS.leastRadius, ...focus.map((at) => distance(centre, at) + FOCUS.margin));
  const sides = reach ? [reach, reach] : [width + 2 * MARGIN, depth + 2 * MARGIN];
  const [across, down] = viewpoint.quarters % 2 ? sides.reverse() : sides;
  const [x, y] = ahead([0, 0], bearing([0, 0], centre) + 90 * viewpoint.quarters, distance([0, 0], centre));
  return [x - across / 2, -y - down / 2, across, down].map((value) => value.toFixed(2)).join(" ");
}

/** Grid lines, to place models by. @param {Layout} layout */
function gridView({ width, depth }) {
  const marks = (/** @type {number} */ side) =>
    Array.from({ length: Math.ceil(side / GRID_EVERY) }, (_, index) => GRID_EVERY * index);
  return h("path.grid", {
    d: [
      ...marks(width).map((x) => `M${x} 0V${-depth}`),
      ...marks(depth).map((y) => `M0 ${-y}H${width}`),
    ].join(""),
  });
}

/** @param {Layout} layout */
function compassView({ width, depth }) {
  /** @type {[string, Point][]} */
  const sides = [
    [t("north"), [width / 2, depth + MARGIN / 2]],
    [t("east"), [width + MARGIN / 2, depth / 2]],
    [t("south"), [width / 2, -MARGIN / 2]],
    [t("west"), [-MARGIN / 2, depth / 2]],
  ];
  const along = (/** @type {number} */ side) =>
    [0, 90, 0, -90][(side + viewpoint.quarters) % 4] - 90 * viewpoint.quarters;
  return h(
    "g.compass",
    {},
    sides.map(([name, at], side) => h("g", { transform: placed(at, along(side)) }, label(name))),
  );
}
