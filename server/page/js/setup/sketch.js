// Where to put the camera.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";

export function sketchView() {
  return h(
    "section.sketches",
    {},
    sketch(
      t("Overhead is best"),
      t("On a boom or the ceiling, above the middle of the table."),
      100,
      "M190 150V14H106",
    ),
    sketch(
      t("Or on a stand or a shelf at the side"),
      t("As high as it goes, and only as far back as it takes to see the whole table."),
      42,
      "M14 150V14H36",
    ),
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {number} x where the camera hangs
 * @param {string} stand
 */
function sketch(title, text, x, stand) {
  return h(
    "figure",
    {},
    h(
      "svg",
      { viewBox: "0 0 200 155", "aria-hidden": true },
      h("path.beam", { d: `M${x} 22L48 118H152z` }),
      h("path", { d: `${stand}M44 120H156M54 120v30M146 120v30M4 150H196` }),
      h("path.figures", { d: "M66 118v-7M88 118v-7M104 118v-7M134 118v-7" }),
      h("rect", { x: x - 8, y: 9, width: 16, height: 12, rx: 3 }),
    ),
    h("figcaption", {}, h("b", {}, title), text),
  );
}
