// The camera's own picture, in its pixels.

import { address } from "../core/api.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { handled } from "../table/gestures.js";
import { magnifierView } from "./magnifier.js";

/** @typedef {{ pick: (pixel: Point) => void }} Picking asks for one pixel, which the user may zoom in to find */

/** A gesture's y counts upward, and so is the pixel's row negated. @param {Point} size @param {Gesture | Picking | null} gesture @param {...Child} layers */
export function frameView([width, height], gesture, ...layers) {
  const { health, name } = live.state.camera;
  // The address changes once a second, which fetches the picture afresh.
  const href = address("frame.jpg", {
    at: health === "still" ? (name ?? "") : health === "photos" ? live.picture : live.now_s,
  });
  const picture = [h("image", { href, width, height }), layers];
  if (gesture && "pick" in gesture) return magnifierView([width, height], picture, gesture.pick);
  const plane = h("g.plane", { onpointerdown: gesture && handled(gesture) }, picture);
  return h(
    "svg.corners",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("What the camera sees") },
    plane,
  );
}
