// A picture in which to pick one small spot: zoomed and moved by touch, mouse or keyboard.

import { h } from "../core/dom.js";
import { change } from "../core/screen.js";
import { t } from "../core/words.js";
import { button, buttonRow } from "../parts/controls.js";
import { clamp, distance } from "../table/geometry.js";
import { DRAG_AFTER_PX, pictureStep } from "../table/gestures.js";

const MOST_ZOOM = 16;
const WHEEL_PER_DOUBLING = 200;
/** How far an arrow key moves the sight, as a share of the width in view. Shift makes it ten times that. */
const KEY_STEP = 1 / 200;
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5 };

/** In the picture's pixels. What is in view is centred on `aim`, as far as the picture's edges allow. */
const lens = { size: [1, 1], aim: [0, 0], zoom: 1, byKeys: false };
/** Where on the screen each finger, or the mouse, is held down. @type {Map<number, Point>} */
const held = new Map();
/** Where a press began, for as long as it may still be a tap. @type {Point | null} */
let tapAt = null;

/** @param {Point} size @param {Child} picture @param {(pixel: Point) => void} pick */
export function magnifierView(size, picture, pick) {
  if (String(size) !== String(lens.size)) showAll(size);
  const [width, height] = size.map((side) => side / lens.zoom);
  const [x, y] = middle();
  const props = {
    viewBox: `${x - width / 2} ${y - height / 2} ${width} ${height}`,
    role: "application",
    "aria-label": t("What the camera sees"),
    tabindex: 0,
    mounted: (/** @type {SVGElement} */ svg) => {
      showAll(size);
      svg.focus();
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => onkey(event, pick),
    onwheel,
    onpointerdown,
    onpointermove,
    onpointerup: (/** @type {PointerEvent} */ event) => {
      const wasHeld = held.delete(event.pointerId);
      if (wasHeld && tapAt) pick(pixelAt(event, tapAt));
    },
    onpointercancel: (/** @type {PointerEvent} */ event) => held.delete(event.pointerId),
  };
  return h(
    "div.magnifier",
    {},
    h("svg.corners", props, h("g.plane", {}, picture, lens.byKeys && sightView(width))),
    buttonRow(
      button(t("Zoom in"), () => zoomBy(2), { icon: "plus", bare: true, repeats: true }),
      button(t("Zoom out"), () => zoomBy(0.5), { icon: "minus", bare: true, repeats: true }),
    ),
  );
}

/**
 * The cross-hairs, drawn dark under light, so that it shows on any mat.
 * @param {number} width of what is in view
 */
function sightView(width) {
  const d = "M-24 0H-5M5 0H24M0 -24V-5M0 5V24";
  const transform = `translate(${lens.aim.join(" ")}) scale(${width / 1000})`;
  return h("g.sight", { transform }, h("path", { d }), h("path", { d }));
}

/** @param {Point} size */
function showAll(size) {
  held.clear();
  change(lens, { size, aim: size.map((side) => side / 2), zoom: 1, byKeys: false });
}

function middle() {
  return lens.size.map((side, axis) => {
    const half = side / lens.zoom / 2;
    return clamp(lens.aim[axis], half, side - half);
  });
}

/** @param {number[]} pixel */
function aimAt(pixel) {
  change(lens, { aim: lens.size.map((side, axis) => clamp(pixel[axis], 0, side - 1)) });
}

/** @param {number} factor @param {Point} [still] a pixel that keeps its place on the screen */
function zoomBy(factor, still) {
  const zoom = clamp(lens.zoom * factor, 1, MOST_ZOOM);
  if (still) aimAt(middle().map((at, axis) => still[axis] + ((at - still[axis]) * lens.zoom) / zoom));
  change(lens, { zoom });
}

/** @param {KeyboardEvent} event @param {(pixel: Point) => void} pick */
function onkey(event, pick) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const aim = pictureStep(event, lens.aim, (KEY_STEP * lens.size[0]) / lens.zoom);
  if (aim) aimAt(aim);
  else if (event.key in ZOOM_KEYS) zoomBy(ZOOM_KEYS[event.key]);
  else if (event.key !== "Enter") return;
  // Enter shows the sight before it picks, so that nobody picks blind.
  else if (lens.byKeys) pick([lens.aim[0], lens.aim[1]]);
  event.stopPropagation();
  change(lens, { byKeys: true });
}

/** @param {WheelEvent} event */
function onwheel(event) {
  event.preventDefault();
  // Some browsers count a wheel's turn in lines, and not in pixels.
  const doublings = event.deltaMode ? Math.sign(event.deltaY) / 2 : event.deltaY / WHEEL_PER_DOUBLING;
  zoomBy(2 ** -doublings, pixelAt(event, onScreen(event)));
}

/** @param {PointerEvent} event */
function onpointerdown(event) {
  if (event.button) return;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  held.set(event.pointerId, onScreen(event));
  tapAt = held.size === 1 ? onScreen(event) : null;
}

/**
 * One finger drags the picture. With two, each stretches it away from the other.
 * @param {PointerEvent} event
 */
function onpointermove(event) {
  const from = held.get(event.pointerId);
  const to = onScreen(event);
  if (!from || (tapAt && distance(tapAt, to) <= DRAG_AFTER_PX)) return;
  tapAt = null;
  held.set(event.pointerId, to);
  const other = [...held.values()].find((finger) => finger !== to);
  if (other) return zoomBy(distance(to, other) / distance(from, other) || 1, pixelAt(event, other));
  const [start, end] = [pixelAt(event, from), pixelAt(event, to)];
  aimAt(middle().map((at, axis) => at + start[axis] - end[axis]));
}

/**
 * The picture's pixel at a spot on the screen. It goes by the lens and not by the drawing,
 * which is a frame behind it.
 * @param {Event} event on the picture @param {Point} spot on the screen @returns {Point}
 */
function pixelAt(event, [x, y]) {
  const { left, top, width, height } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  const scale = lens.zoom * Math.min(width / lens.size[0], height / lens.size[1]);
  const [across, down] = middle();
  return [across + (x - left - width / 2) / scale, down + (y - top - height / 2) / scale];
}

/** @param {MouseEvent} event @returns {Point} */
function onScreen(event) {
  return [event.clientX, event.clientY];
}
