// Where a camera must be to see this table, in a room with an ordinary ceiling.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { numberText, t } from "../core/words.js";
import { titledCard } from "../parts/blocks.js";

const METRES_AN_INCH = 0.0254;
/** Above the table, under a ceiling of 2.5 m. */
const HEADROOM_M = 1.65;
const STEP_M = 0.05;
const FARTHEST_M = 5;

/** @typedef {{ name: string, diagonal_deg: number, shape: Point }} Lens */

/** @param {"webcam" | "phone"} way @returns {Lens[]} */
function lensesOf(way) {
  return way === "phone"
    ? [{ name: t("A phone's main lens"), diagonal_deg: 79.6, shape: [4, 3] }]
    : [
        { name: t("A wide webcam (78°, as a Logitech C920)"), diagonal_deg: 78, shape: [16, 9] },
        { name: t("A narrow webcam (55°, as a Logitech C270)"), diagonal_deg: 55, shape: [16, 9] },
      ];
}

/** @param {"webcam" | "phone"} way */
export function adviceView(way) {
  const { width, depth } = live.state.layout;
  const sides = /** @type {Point} */ (
    [Math.max(width, depth), Math.min(width, depth)].map((side) => side * METRES_AN_INCH)
  );
  const rows = lensesOf(way).map((lens) =>
    h("tr", {}, h("th", { scope: "row" }, lens.name), h("td", {}, placeFor(lens, sides))),
  );
  return titledCard(
    t("Where it must be"),
    h("table.heights", {}, h("tbody", {}, rows)),
    h(
      "p.detail",
      {},
      t(
        "A ceiling of 2.5 m leaves about 1.65 m above the table. The less a camera leans, the fewer markers are hidden.",
      ),
    ),
  );
}

/**
 * Says where a camera with this lens must be.
 * @param {Lens} lens
 * @param {Point} sides the table's longer and shorter, in metres
 */
function placeFor(lens, [long, short]) {
  // The tangents of half the field of view, each way.
  const [across, along] = lens.shape.map(
    (side) => (side / Math.hypot(...lens.shape)) * Math.tan((lens.diagonal_deg / 360) * Math.PI),
  );
  const height = Math.max(long / 2 / across, short / 2 / along);
  if (height <= HEADROOM_M)
    return t("At least {height} m above the middle of the table.", { height: numberText(height) });
  // Too high for the room: move back from the middle, under the ceiling, until the table fits.
  for (let back = -short / 2; back < FARTHEST_M; back += STEP_M) {
    const [near, far] = [back, back + short].map((way) => Math.atan2(way, HEADROOM_M));
    const nearEdge = Math.hypot(back, HEADROOM_M) * Math.cos((far - near) / 2);
    if (far - near <= 2 * Math.atan(along) && long / 2 <= nearEdge * across)
      return t(
        "{height} m above the middle, or just under the ceiling and {aside} m to one side of the middle.",
        {
          height: numberText(height),
          aside: numberText(Math.ceil((back + short / 2) * 10) / 10),
        },
      );
  }
  return t("It cannot see this table in an ordinary room. Use a phone, or photos.");
}
