// Plain coloured rings in place of the printed kit: the game master taps one of each colour.

import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow, fieldRow, numberField } from "../parts/controls.js";

const teaching = { side: /** @type {Side | null} */ (null), diameter_mm: 34 };

/** @returns {import("./frame.js").Picking | null} */
export function ringGesture() {
  const { side, diameter_mm } = teaching;
  if (!side) return null;
  return {
    pick: (pixel) =>
      ask("rings", { tap: [side, pixel], diameter_mm }).then(() => change(teaching, { side: null })),
  };
}

export function ringsView() {
  const { frame_size, rings } = live.state.camera;
  if (!frame_size) return null;
  /** @param {Side} side @param {string} label */
  const teach = (side, label) =>
    button(label, () => (teaching.side = teaching.side === side ? null : side), {
      pressed: teaching.side === side,
    });
  return h(
    "details",
    { open: Boolean(rings) },
    h("summary", {}, t("Plain coloured rings, in place of the kit")),
    hintView(
      teaching.side
        ? t("Now tap such a ring in the picture.")
        : tn("{count} colour is learned.", "{count} colours are learned.", rings?.colours.length ?? 0),
    ),
    teaching.side &&
      hintView(
        t(
          "Pinch or scroll to zoom, and drag to move. With keys: + and - zoom, the arrows aim, and Enter taps.",
        ),
      ),
    fieldRow(numberField(t("A ring's outer diameter, mm"), teaching, "diameter_mm")),
    buttonRow(
      teach("hero", t("A hero's colour")),
      teach("zombie", t("A zombie's colour")),
      rings && button(t("Back to the kit"), () => ask("rings", { tap: null })),
    ),
  );
}
