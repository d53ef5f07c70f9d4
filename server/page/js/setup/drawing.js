// Terrain drawn and reshaped on the live picture. Whatever is dragged can be tapped out instead.

import { post } from "../core/api.js";
import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, refresh } from "../core/live.js";
import { attempt, change, onItsWay } from "../core/screen.js";
import { ahead, bearing, distance, middle, placed, pointsText, shifted, turned } from "../table/geometry.js";
import { arrowStep, gestureHandler } from "../table/gestures.js";
import { mapView, pieceView, viewpoint } from "../table/map.js";
import { modelsView } from "../table/models.js";

/** @typedef {"tap" | "rectangle" | "wall" | "circle" | "outline" | "pointer"} Tool */

const WALL_WIDTH = 0.6;
const CORNER_EVERY = 0.7;
const MOST_HANDLES = 40;
/** A tap this near to an outline's first corner closes it. */
const CLOSES_WITHIN = 1;
/** A shorter drag with the tap tool is a finger that slipped. */
const SHORTEST_SIDE = 1.5;
const CIRCLE_CORNERS = 16;
const KEY_STEP = 0.5;

export const pen = {
  /** Until one is picked, or something is drawn, the camera outlines what is tapped. @type {Tool} */
  tool: "tap",
  /** @type {Piece["kind"]} */
  kind: "building",
  /** The points of a piece that is not finished. @type {Point[]} */
  stroke: [],
  /** @type {number | null} */
  chosen: null,
  /** The chosen piece's outline, in mid-drag. @type {Point[] | null} */
  held: null,
};

/** The pieces as they were last shown. @type {string[]} */
let keysShown = [];
/** The last change to a piece, until the step has heard how it went. */
let lastChange = Promise.resolve(true);

/** Whether a camera shows the table, so that it can outline a piece. */
export function canTrace() {
  return Boolean(live.picture);
}

/** The tool in use. A tap outlines nothing without a camera. @returns {Tool} */
export function tool() {
  return pen.tool === "tap" && !canTrace() ? "rectangle" : pen.tool;
}

/** The chosen piece, if any. The choice follows it when an undo, or another page, changes its number. */
export function chosenPiece() {
  const { layout, piece_keys } = live.state;
  if (pen.chosen !== null && pen.chosen < keysShown.length) {
    const number = piece_keys.indexOf(keysShown[pen.chosen]);
    pen.chosen = number < 0 ? null : number;
  }
  keysShown = piece_keys;
  return pen.chosen === null ? undefined : layout.pieces[pen.chosen];
}

/** Whether the last change was accepted. It says no only once, so that nobody is shut in. */
export function changeIsAccepted() {
  const answer = lastChange;
  lastChange = Promise.resolve(true);
  return answer;
}

/** @param {number} number @param {PieceChanges} changes */
export async function changePiece(number, changes) {
  lastChange = send({ do: "change_piece", number, changes });
  await lastChange;
  change(pen, { held: null });
}

/** @param {{ east?: number, north?: number, degrees?: number, scale?: number }} by */
export function nudgeChosen(by) {
  if (pen.chosen !== null) void send({ do: "nudge_piece", number: pen.chosen, ...by });
}

export function removeChosen() {
  if (pen.chosen !== null) void send({ do: "remove_piece", number: pen.chosen });
  change(pen, { chosen: null });
}

/** @param {Point[]} stroke */
function finish(stroke) {
  return addPiece(outlineOf(stroke));
}

/** @param {Point[]} polygon */
export async function addPiece(polygon) {
  const before = live.state.piece_keys;
  change(pen, { stroke: [], chosen: null });
  if (await send({ do: "add_piece", piece: { kind: pen.kind, polygon, height: 0 } })) chooseTheNewest(before);
}

/** @param {Point} at */
function outlineAt(at) {
  return attempt(async () => {
    const { key } = await onItsWay(post("terrain/tap", { game: live.state.game, at }));
    await refresh();
    choose(key);
  });
}

/** Chooses a piece that has just been added, so that one tap corrects it. @param {string[]} keysBefore */
export function chooseTheNewest(keysBefore) {
  const keys = live.state.piece_keys;
  if (keys.length > keysBefore.length) choose(keys[keys.length - 1]);
}

/** Chooses a piece, unless something is half done. @param {string} key */
function choose(key) {
  const keys = live.state.piece_keys;
  const isBusy = pen.stroke.length || pen.held || document.activeElement instanceof HTMLInputElement;
  if (isBusy || !keys.includes(key)) return;
  keysShown = keys;
  change(pen, { chosen: keys.indexOf(key) });
}

/** @param {Point[]} polygon */
function reshapeChosen(polygon) {
  if (pen.chosen !== null) void changePiece(pen.chosen, { polygon });
}

export function drawingView() {
  const { layout, models } = live.state;
  const outline = pen.held ?? chosenPiece()?.polygon;
  const pieces = layout.pieces.map((piece, index) => {
    const chosen = index === pen.chosen;
    const isHeld = chosen || tool() === "pointer" || tool() === "tap";
    const onpointerdown = isHeld && !pen.stroke.length ? gestureHandler(moving(piece, index)) : null;
    return pieceView(chosen && outline ? { ...piece, polygon: outline } : piece, {
      class: chosen && "chosen",
      onpointerdown,
    });
  });
  const stroke = pen.stroke.length > 1 ? outlineOf(pen.stroke) : [];
  return mapView(
    layout,
    { picture: live.picture, gesture: drawing },
    !live.picture && h("g.backdrop", {}, modelsView(models)),
    h("g.editing", {}, pieces),
    h("polygon.stroke", { points: pointsText(stroke) }),
    pen.stroke.slice(0, MOST_HANDLES).map((at) => h("circle.spot", { transform: placed(at), r: 0.25 })),
    outline && handlesView(outline),
  );
}

/** @param {KeyboardEvent} event */
export function onkey(event) {
  const piece = chosenPiece();
  const step = piece && arrowStep(event, viewpoint.quarters);
  if (step) nudgeChosen({ east: KEY_STEP * step[0], north: KEY_STEP * step[1] });
  else if (event.key === "Escape") change(pen, { stroke: [], chosen: null });
  else if (event.key === "Delete") removeChosen();
  else if (event.key === "Enter" && pen.stroke.length > 2) void finish(pen.stroke);
}

/** @type {Gesture} */
const drawing = {
  tap(at) {
    const { stroke } = pen;
    const piece = chosenPiece();
    if (tool() === "tap") void outlineAt(at);
    else if (tool() === "pointer") {
      if (piece) reshapeChosen(piece.polygon.map((corner) => shifted(corner, middle(piece.polygon), at)));
    } else if (tool() !== "outline" && stroke.length + 1 >= fewestPoints()) void finish([...stroke, at]);
    else if (stroke.length > 2 && distance(stroke[0], at) < CLOSES_WITHIN) void finish(stroke);
    else change(pen, { tool: tool(), stroke: [...stroke, at], chosen: null });
  },
  drag(at, from) {
    if (tool() === "pointer" || (tool() === "tap" && distance(from, at) < SHORTEST_SIDE)) return;
    if (pen.tool === "tap") pen.tool = "rectangle";
    change(pen, { chosen: null, stroke: dragged(pen.stroke, from, at) });
  },
  drop(_, from) {
    if (tool() === "tap") void outlineAt(from);
    else if (pen.stroke.length >= fewestPoints()) void finish(pen.stroke);
  },
};

/** A rectangle is one side and a point on the opposite one, so it can lie at any angle. */
function fewestPoints() {
  return tool() === "outline" || tool() === "rectangle" ? 3 : 2;
}

/** @param {Point[]} stroke @param {Point} from @param {Point} at @returns {Point[]} */
function dragged(stroke, from, at) {
  if (tool() === "outline") return extended(stroke, at);
  const hasItsSide = tool() === "rectangle" && stroke.length > 1 && distance(stroke[0], from) > 0;
  return hasItsSide ? [stroke[0], stroke[1], at] : [from, at];
}

/**
 * The stroke with one more corner, if that is far enough from its last.
 * @param {Point[]} stroke
 * @param {Point} at
 */
function extended(stroke, at) {
  const far = !stroke.length || distance(stroke[stroke.length - 1], at) > CORNER_EVERY;
  return far ? [...stroke, at] : stroke;
}

/** @param {Point[]} stroke @returns {Point[]} */
function outlineOf(stroke) {
  const [from, to, opposite] = stroke;
  if (tool() === "circle")
    return Array.from({ length: CIRCLE_CORNERS }, (_, index) =>
      ahead(from, (360 * index) / CIRCLE_CORNERS, distance(from, to)),
    );
  const across = bearing(from, to) + 90;
  /** @param {number} left @param {number} right */
  const strip = (left, right) => [
    ...[from, to].map((at) => ahead(at, across, left)),
    ...[to, from].map((at) => ahead(at, across, right)),
  ];
  if (tool() === "wall") return strip(-WALL_WIDTH / 2, WALL_WIDTH / 2);
  if (tool() !== "rectangle" || !opposite) return stroke;
  return strip(0, distance(from, opposite) * Math.cos(((bearing(from, opposite) - across) * Math.PI) / 180));
}

/** @param {Piece} piece @param {number} index @returns {Gesture} */
function moving(piece, index) {
  const reshape = reshaping((at, from) => {
    pen.chosen = index;
    return piece.polygon.map((corner) => shifted(corner, from, at));
  });
  return { ...reshape, tap: () => (pen.chosen = pen.chosen === index ? null : index) };
}

/** @param {(at: Point, from: Point) => Point[]} outlineFor @returns {Gesture} */
function reshaping(outlineFor) {
  return {
    drag: (at, from) => (pen.held = outlineFor(at, from)),
    drop: (at, from) => reshapeChosen(outlineFor(at, from)),
  };
}

/** A handle on each corner, and one to turn the piece by. @param {Point[]} outline */
function handlesView(outline) {
  const centre = middle(outline);
  /** @param {Point} at @param {number} r @param {Gesture} gesture */
  const handle = (at, r, gesture) =>
    h("circle.handle", { transform: placed(at), r, onpointerdown: gestureHandler(gesture) });
  const corners = outline.map((corner, index) =>
    handle(
      corner,
      0.35,
      reshaping((at) => outline.map((other, n) => (n === index ? at : other))),
    ),
  );
  const turning = reshaping((at, from) => turned(outline, bearing(centre, at) - bearing(centre, from)));
  return [
    outline.length <= MOST_HANDLES && corners,
    handle(ahead(outline[0], bearing(centre, outline[0]), 1.6), 0.55, turning),
  ];
}
