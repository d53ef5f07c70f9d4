// The terrain step's panel: tools, kinds, the chosen piece, and saved layouts.

import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { t, typedNumber } from "../core/words.js";
import { hintView, titledCard } from "../parts/blocks.js";
import {
  button,
  buttonRow,
  choiceField,
  fieldRow,
  lineForm,
  numberField,
  textField,
  tickField,
} from "../parts/controls.js";
import {
  addPiece,
  canTrace,
  changeIsAccepted,
  changePiece,
  chosenPiece,
  drawingView,
  nudgeChosen,
  onkey,
  pen,
  removeChosen,
  tool,
} from "./drawing.js";
import { layoutsView } from "./layouts.js";
import { choices } from "./progress.js";
import { tracingView } from "./tracing.js";

const TURN_STEP_DEG = 15;
const SCALE_STEP = 1.1;

/** @type {{ inches?: number | null }} */
const cameraHeight = {};

/** @type {import("./progress.js").Step} */
export const terrainStep = {
  name: () => t("Terrain"),
  panel: panelView,
  stage: drawingView,
  onkey,
  finish: changeIsAccepted,
};

function panelView() {
  const piece = chosenPiece();
  return [
    h("h2", {}, t("Trace the terrain")),
    tracingView(),
    toolsView(),
    piece && pen.chosen !== null && pieceCard(pen.chosen, { ...piece }),
    heightView(),
    tool() !== "tap" && kindsView(),
    piecesView(),
    layoutsView(),
  ];
}

function toolsView() {
  /** @type {[typeof pen.tool, string, string][]} */
  const tools = [
    ["tap", t("Tap"), t("Tap a piece on the picture, and the camera outlines its foot.")],
    [
      "rectangle",
      t("Rectangle"),
      t("Drag along one side of the foot, or tap its ends. Then tap the opposite side."),
    ],
    ["wall", t("Wall"), t("Drag along the foot of a wall, or tap its two ends.")],
    ["circle", t("Circle"), t("Drag from the middle to the rim, or tap the two.")],
    [
      "outline",
      t("Outline"),
      t("Draw round the foot of a piece, or tap its corners and then the first again."),
    ],
    ["pointer", t("Move"), t("Tap a piece, then drag it or tap where it should go.")],
  ];
  const { width, depth } = live.state.layout;
  const inTheMiddle = () =>
    addPiece([
      [width / 2, depth / 2],
      [width / 2 + 3, depth / 2],
      [width / 2 + 3, depth / 2 + 2],
      [width / 2, depth / 2 + 2],
    ]);
  return [
    h(
      "div.palette",
      {},
      tools
        .filter(([each]) => each !== "tap" || canTrace())
        .map(([each, name]) =>
          button(name, () => change(pen, { tool: each, stroke: [], chosen: null }), {
            icon: each,
            pressed: tool() === each,
          }),
        ),
    ),
    hintView(tools.find(([each]) => each === tool())?.[2]),
    button(t("Put one in the middle"), inTheMiddle, { class: "for-keys" }),
  ];
}

/** Asks for the camera's height, without which positions on a raised piece cannot be corrected. */
function heightView() {
  const { layout, camera } = live.state;
  const asked =
    camera.corners && layout.pieces.some(({ height }) => height) && (camera.height || !camera.knows_height);
  cameraHeight.inches ??= camera.height;
  const field = numberField(t("The camera's height above the table, inches"), cameraHeight, "inches");
  const save = () => ask("camera-height", /** @type {Height} */ (cameraHeight));
  return (
    asked && h("section.card", { class: !camera.knows_height && "warning" }, lineForm(save, t("Set"), field))
  );
}

function kindsView() {
  const kinds = choices()?.terrain.map((effects) => {
    const onclick = () => change(pen, { kind: effects.kind, chosen: null });
    return h(
      "button",
      { type: "button", onclick, "aria-pressed": pen.kind === effects.kind },
      h("b", {}, effects.name),
      h("small", {}, effectsText(effects)),
    );
  });
  return h("div.kinds", {}, kinds);
}

/** @param {Effects} effects */
function effectsText({ blocks_sight, blocks_movement, cover }) {
  const covers = { soft: t("soft cover"), hard: t("hard cover") };
  return [blocks_sight && t("blocks sight"), blocks_movement && t("blocks movement"), cover && covers[cover]]
    .filter(Boolean)
    .join(", ");
}

/**
 * The chosen piece's card. Each field is saved by itself, as it is left.
 * @param {number} number
 * @param {Piece} draft
 */
function pieceCard(number, draft) {
  /** @param {keyof PieceChanges} key */
  const saving = (key) => () => changePiece(number, { [key]: draft[key] });
  /** @param {string} key @param {(text: string) => unknown} read */
  const saved = (key, read) => ({
    onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      changePiece(number, { [key]: read(target.value) }),
  });
  /** @param {string} label @param {string} icon @param {{ degrees?: number, scale?: number }} by */
  const reshape = (label, icon, by) =>
    button(label, () => nudgeChosen(by), { icon, bare: true, repeats: true });
  const kinds = choices()?.terrain.map(({ kind, name }) =>
    button(name, () => changePiece(number, { kind }), { pressed: kind === draft.kind }),
  );
  const shownName = live.state.terrain_names[draft.name];
  return h(
    "section.card.chosen",
    { key: live.state.piece_keys[number] },
    h("div.buttons.small", {}, kinds, button(t("Delete"), removeChosen, { icon: "close" })),
    fieldRow(
      textField(t("Name of the piece"), { name: shownName }, "name", saved("name", String)),
      choiceField(
        t("Cover"),
        draft,
        "cover",
        [
          [null, t("none")],
          ["soft", t("soft cover")],
          ["hard", t("hard cover")],
        ],
        saving("cover"),
      ),
      numberField(t("Height, inches"), draft, "height", saved("height", typedNumber)),
    ),
    buttonRow(
      tickField(t("blocks sight"), draft, "blocks_sight", saving("blocks_sight")),
      tickField(t("blocks movement"), draft, "blocks_movement", saving("blocks_movement")),
    ),
    buttonRow(
      reshape(t("Turn left"), "turn_back", { degrees: -TURN_STEP_DEG }),
      reshape(t("Turn right"), "turn", { degrees: TURN_STEP_DEG }),
      reshape(t("Smaller"), "minus", { scale: 1 / SCALE_STEP }),
      reshape(t("Larger"), "plus", { scale: SCALE_STEP }),
    ),
  );
}

function piecesView() {
  const { pieces } = live.state.layout;
  const names = pieces.map(({ name }, index) =>
    button(live.state.terrain_names[name], () => change(pen, { chosen: index, stroke: [] }), {
      pressed: pen.chosen === index,
    }),
  );
  return pieces.length > 0 && titledCard(t("On the table"), buttonRow(names));
}
