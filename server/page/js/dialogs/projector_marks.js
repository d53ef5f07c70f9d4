// Aligning the projector by hand: four marks are moved on a pad, and follow on the table.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { attempt, change } from "../core/screen.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow, choiceField } from "../parts/controls.js";
import { clamp, placed, pointsText } from "../table/geometry.js";
import { gestureHandler, pictureStep } from "../table/gestures.js";
import { label } from "../table/map.js";

/** The pad's own units, in the shape of the usual projector's picture. */
const ACROSS = 96;
const DOWN = 54;
const MARK_RADIUS = 2.6;
/** A share of the picture: about a twentieth of an inch on the table. */
const NUDGE = 0.001;

const draft = {
  part: /** @type {Part} */ ("whole"),
  marks: /** @type {[Point, Point, Point, Point]} */ ([
    [0.3, 0.8],
    [0.7, 0.8],
    [0.7, 0.2],
    [0.3, 0.2],
  ]),
};
const chosen = { index: 0 };
let sending = false;

/**
 * Shows the marks, starting from the present alignment if its corners can be thrown.
 * @param {Projector} projector
 */
export function beginMarks({ corners }) {
  if (corners?.flat().every((share) => share >= 0 && share <= 1))
    change(draft, { part: "whole", marks: [...corners] });
  return showMarks();
}

function showMarks() {
  return post("projector/marks", draft);
}

/**
 * @param {Projector} projector
 * @param {(request: () => Promise<Projector>) => unknown} act @param {() => unknown} cancel
 */
export function marksView({ parts, open }, act, cancel) {
  const corners = parts[draft.part];
  const [x, y] = corners[chosen.index];
  return [
    hintView(
      t(
        "Bring each cross on the table to its corner in the plan: drag its number, or choose it and then tap or use the arrow keys.",
      ),
    ),
    !open && h("p.fault", { role: "alert" }, t("The projector's page is not open.")),
    choiceField(t("A part that the projector reaches"), draft, "part", [
      ["whole", t("The whole table")],
      ["south", t("The south half")],
      ["north", t("The north half")],
      ["west", t("The west half")],
      ["east", t("The east half")],
      ["middle", t("The middle")],
    ]),
    buttonRow(
      corners.map((_, index) =>
        button(String(index + 1), () => change(chosen, { index }), { pressed: index === chosen.index }),
      ),
      h("span", {}, t('{x}" from the west edge, {y}" from the south edge', { x, y })),
    ),
    h(
      "div.drawings",
      {},
      padView(),
      planView(
        corners,
        corners.map((at, index) => markView(at, index)),
      ),
    ),
    buttonRow(
      button(t("Keep this alignment"), () => act(() => post("projector/corners", draft)), {
        icon: "check",
        class: "primary",
      }),
      button(t("Cancel"), cancel),
    ),
  ];
}

/** The table from above, with one part of it lit. @param {Point[]} lit @param {Child} [marks] */
export function planView(lit, marks) {
  const { width, depth, pieces } = live.state.layout;
  const rim = 2 * MARK_RADIUS;
  const viewBox = `${-rim} ${-depth - rim} ${width + 2 * rim} ${depth + 2 * rim}`;
  return h(
    "svg.reach",
    { viewBox, role: "img", "aria-label": t("The part of the table that is lit") },
    h("rect.mat", { y: -depth, width, height: depth }),
    h("polygon.lit", { points: pointsText(lit) }),
    pieces.map(({ polygon }) => h("polygon.terrain", { points: pointsText(polygon) })),
    h("g", { transform: placed([width / 2, depth + MARK_RADIUS]) }, label(t("north"))),
    marks,
  );
}

/** @param {KeyboardEvent} event */
export function nudgeMark(event) {
  if (event.target instanceof HTMLSelectElement) return;
  const to = pictureStep(event, draft.marks[chosen.index], NUDGE);
  if (to) move(chosen.index, to);
}

function padView() {
  /** @type {(at: Point) => Point} */
  const share = ([x, y]) => [x / ACROSS, -y / DOWN];
  const spots = draft.marks.map(([x, y]) => /** @type {Point} */ ([x * ACROSS, -y * DOWN]));
  /** @param {number} index */
  const grip = (index) =>
    gestureHandler({ tap: () => change(chosen, { index }), drag: (at) => move(index, share(at)) });
  return h(
    "svg.pad",
    {
      viewBox: `0 0 ${ACROSS} ${DOWN}`,
      tabindex: 0,
      role: "group",
      "aria-label": t("The projector's picture"),
    },
    h(
      "g.plane",
      { onpointerdown: gestureHandler({ tap: (at) => move(chosen.index, share(at)) }) },
      h("rect", { width: ACROSS, height: DOWN }),
      h("polygon", { points: pointsText(spots) }),
      spots.map((at, index) => markView(at, index, { onpointerdown: grip(index) })),
    ),
  );
}

/** @param {Point} at @param {number} index @param {Props} [props] */
function markView(at, index, props = {}) {
  return h(
    "g.mark",
    { ...props, class: index === chosen.index && "chosen", transform: placed(at) },
    h("circle", { r: MARK_RADIUS }),
    label(index + 1),
  );
}

/** @param {number} index @param {Point} to */
function move(index, to) {
  draft.marks[index] = /** @type {Point} */ (to.map((share) => clamp(share, 0, 1)));
  change(chosen, { index });
  if (!sending) void send();
}

/**
 * Sends the marks until the server has the latest. One request at a time, so that the last place is the one
 * that stays.
 */
async function send() {
  sending = true;
  let sent = "";
  while (sent !== draft.marks.join()) {
    sent = draft.marks.join();
    await attempt(showMarks);
  }
  sending = false;
}
