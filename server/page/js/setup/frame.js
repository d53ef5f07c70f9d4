// The camera's own picture, in its pixels.

import { address } from "../core/api.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { gestureHandler } from "../table/gestures.js";
import { magnifierView } from "./magnifier.js";

/**
 * @typedef {{ pick: (pixel: Point) => void }} Picking asks for one pixel, which the user may zoom in to find
 */

/**
 * The camera's picture under some layers. A gesture's y counts upward, and so is the pixel's row negated.
 * @param {Point} size
 * @param {Gesture | Picking | null} gesture
 * @param {...Child} layers
 */
export function frameView([width, height], gesture, ...layers) {
  const href = address("frame.jpg", { at: frameVersion() });
  const picture = [h("image", { href, width, height }), layers];
  if (gesture && "pick" in gesture) return magnifierView([width, height], picture, gesture.pick);
  const plane = h("g.plane", { onpointerdown: gesture && gestureHandler(gesture) }, picture);
  return h(
    "svg.corners",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("What the camera sees") },
    plane,
  );
}

/** A value for the picture's address, which changes when it should be fetched afresh. */
function frameVersion() {
  const { health, opening, photo_number } = live.state.camera;
  if (health === "still") return opening ?? "";
  if (health === "photos") return `${opening}-${photo_number}`;
  return live.now_s;
}
