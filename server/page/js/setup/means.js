// Which way of seeing the table is open in the camera step.

import { goTo } from "./progress.js";

export const chosen = { way: /** @type {string | null} */ (null) };

/** @param {string} way */
export function showWay(way) {
  chosen.way = way;
  goTo("camera");
}
