// Finding the table in the picture: from the cards, or from four corners that are dragged or tapped.

import { ask, send } from "../core/commands.js";
import { copyOf } from "../core/copy.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { numberText, t } from "../core/words.js";
import { foldedView, hintView } from "../parts/blocks.js";
import { button, buttonRow, lineForm, numberField } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { gestureHandler, pictureStep } from "../table/gestures.js";
import { checkupView } from "./checkup.js";
import { frameView } from "./frame.js";

const editor = { corners: /** @type {Point[] | null} */ (null), chosen: 0 };
/** The sides that have been typed. @type {{ width?: number, depth?: number }} */
let size = {};
/** The width that has been typed. @type {{ card_mm?: number }} */
let cards = {};

/** @type {import("./progress.js").Step} */
export const cornersStep = {
  name: () => t("Table"),
  panel: panelView,
  stage: stageView,
  onkey,
  finish: saveCorners,
};

function panelView() {
  const { camera, layout } = live.state;
  /** @param {string} label @param {"width" | "depth"} side */
  const sideField = (label, side) =>
    numberField(label, size, side, side in size ? {} : { value: numberText(layout[side]) });
  return [
    h("h2", {}, t("Find the table")),
    camera.frame_size && (editor.corners ? byHandView() : byCardsView()),
    checkupView(),
    lineForm(
      resize,
      t("Set"),
      sideField(t("Width, inches"), "width"),
      sideField(t("Depth, inches"), "depth"),
    ),
    cardWidthView(),
  ];
}

/** Cards that are printed too large look like cards that lie in from the edges, so a ruler has to tell. */
function cardWidthView() {
  const { card_mm: known } = live.state.camera;
  const shown = "card_mm" in cards || !known ? {} : { value: numberText(known) };
  return foldedView(
    t("Cards printed too large?"),
    hintView(t("Measure a corner card from edge to edge. Printed at 100%, it is 90 mm wide.")),
    lineForm(
      saveCardWidth,
      t("Use this width"),
      numberField(t("The cards' width, mm"), cards, "card_mm", shown),
    ),
  );
}

async function saveCardWidth() {
  if (cards.card_mm === undefined) return true;
  const accepted = await ask("card-width", { card_mm: cards.card_mm });
  if (accepted && live.state.camera.card_mm) cards = {};
  return accepted;
}

function byCardsView() {
  const { corners, unverified_corners: unverified, frame_size } = live.state.camera;
  const [across, down] = frame_size ?? [0, 0];
  /** @type {Point[]} */
  const guess = [
    [0.25, 0.9],
    [0.75, 0.9],
    [0.75, 0.1],
    [0.25, 0.1],
  ].map(([x, y]) => [x * across, y * down]);
  return [
    corners && !unverified
      ? h("p.card.good", {}, icon("check"), foundText())
      : hintView(
          t(
            "Cut out the cards, and lay one flush in each corner. The table is found as soon as they are in view.",
          ),
        ),
    unverified && hintView(t("If the outline still lies on the table's edges, keep these corners.")),
    buttonRow(
      unverified &&
        button(t("Keep these corners"), () => ask("calibration", { corners: unverified }), { icon: "check" }),
      button(t("Look for the cards"), () => ask("calibration", { corners: null }), { icon: "table" }),
      button(
        t("Set the corners by hand"),
        () => change(editor, { corners: copyOf(corners ?? unverified ?? guess), chosen: 0 }),
        { icon: "move" },
      ),
      corners &&
        button(t("Turn north a quarter"), () =>
          ask("calibration", { corners: [...corners.slice(1), corners[0]], may_turn: true }),
        ),
    ),
  ];
}

function foundText() {
  if (live.state.photo) return t("The table is found. Leave the cards on it, for the next photo.");
  if (live.state.camera.fault) return t("The table is found.");
  return t("The table is found, and saved for next time. You can take the cards away.");
}

async function resize() {
  const accepted = await send({ do: "resize", ...size });
  if (accepted) size = {};
  return accepted;
}

async function saveCorners() {
  const accepted = !editor.corners || (await ask("calibration", { corners: editor.corners }));
  if (accepted) change(editor, { corners: null });
  return accepted;
}

function byHandView() {
  return [
    hintView(
      t(
        "Drag each ring onto its corner of the table, or tap the corners in turn. The arrow keys nudge a ring.",
      ),
    ),
    buttonRow(
      cornerNames().map((name, index) =>
        button(name, () => (editor.chosen = index), { pressed: editor.chosen === index }),
      ),
    ),
    buttonRow(
      button(t("Use these corners"), saveCorners, { icon: "check", class: "primary" }),
      button(t("Cancel"), () => (editor.corners = null)),
    ),
  ];
}

function stageView() {
  const { frame_size, corners, unverified_corners } = live.state.camera;
  if (!frame_size) return undefined;
  const shown = editor.corners ?? corners ?? unverified_corners ?? [];
  /** @param {Point} at */
  function tap(at) {
    moveCorner(editor.chosen, at);
    editor.chosen = (editor.chosen + 1) % 4;
  }
  const rings = shown.map((at, index) => ringView(at, index, frame_size[0] / 1000));
  return frameView(frame_size, editor.corners && { tap }, h("polygon", { points: shown.join(" ") }), rings);
}

/** @param {Point} at @param {number} index @param {number} scale */
function ringView([x, y], index, scale) {
  /** @param {Point} at */
  function drag(at) {
    editor.chosen = index;
    moveCorner(index, at);
  }
  const props = {
    class: editor.corners && editor.chosen === index && "chosen",
    transform: `translate(${x} ${y}) scale(${scale})`,
    onpointerdown: editor.corners && gestureHandler({ tap: () => (editor.chosen = index), drag, drop: drag }),
  };
  const label = h("text", { x: [1, -1, -1, 1][index] * 70, y: index < 2 ? -32 : 44 }, cornerNames()[index]);
  return h("g.ring", props, h("circle", { r: 18 }), h("path", { d: "M-8 0H8M0 -8V8" }), label);
}

/**
 * Puts a corner where a gesture is. Gestures count y upward, and pixels run down.
 * @param {number} index
 * @param {Point} at
 */
function moveCorner(index, [x, y]) {
  if (editor.corners) editor.corners[index] = [x, -y];
}

/** @param {KeyboardEvent} event */
function onkey(event) {
  if (!editor.corners) return;
  const to = pictureStep(event, editor.corners[editor.chosen], 1);
  if (to) editor.corners[editor.chosen] = to;
}

function cornerNames() {
  return [t("south-west"), t("south-east"), t("north-east"), t("north-west")];
}
