// Line icons on a 24-unit square.

import { h } from "../core/dom.js";

/** @type {Record<string, string>} */
export const ICONS = {
  charge: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  advance: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  follow_noise: "M4 9v6h3l5 4V5L7 9zM15.5 9q2.5 3 0 6M18.5 6q5 6 0 12",
  shamble: "M7 4q3 0 3 4l-1 5H5L4 8q0-4 3-4zM5.5 16.5h3M17 8q3 0 3 4l-1 5h-4l-1-5q0-4 3-4zM15.5 20.5h3",
  fight: "M4 4l15 15M20 4L5 19M14 19l5-5M5 14l5 5",
  down: "M3 19h18M5 12a2 2 0 1 0 .01 0M9 15h11M11 15l3-4",
  player: "M12 4a3.5 3.5 0 1 0 .01 0M5 20q0-6 7-6t7 6",
  dead: "M8 20v-3q-4-2-4-6a8 7.5 0 0 1 16 0q0 4-4 6v3zM9 10.5a1 1 0 1 0 .01 0M15 10.5a1 1 0 1 0 .01 0M12 17v3",
  turns: "M3 21h18M9 21v-6l-3-5M9 15L9 5M12 13V3M15 15V5M15 21v-6l4-4M9 15q3-3 6 0",
  stands: "M12 20V5M6 11l6-6 6 6",
  token: "M12 3q7 8 7 12a7 6.5 0 0 1-14 0q0-4 7-12z",
  wound: "M12 20L4.5 12A4.5 4.5 0 0 1 12 7a4.5 4.5 0 0 1 7.5 5z",
  shot: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
  dice: "M6 4h12q2 0 2 2v12q0 2-2 2H6q-2 0-2-2V6q0-2 2-2zM8.5 8.5h.01M15.5 15.5h.01M12 12h.01M15.5 8.5h.01M8.5 15.5h.01",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  turn: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .5 4",
  turn_back: "M4 4v5h5M4 9a8.5 8.5 0 1 1-.5 4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  camera: "M3 7h12v10H3zM15 11l6-4v10l-6-4",
  voice: "M4 4h16v12h-9l-4 4v-4H4zM8 9v2M12 7v6M16 9v2",
  silent: "M4 4h16v12h-9l-4 4v-4H4zM9.5 7.5l5 5M14.5 7.5l-5 5",
  warning: "M12 3l10 18H2zM12 10v5M12 18h.01",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
  crown: "M4 19L3 7l5 4 4-7 4 7 5-4-1 12z",
  scroll: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  phone: "M7 2h10v20H7zM11 18h2",
  tv: "M3 4h18v13H3zM8 21h8",
  projector: "M2 9h20v9H2zM16 11a2.5 2.5 0 1 0 .01 0M6 13.5h3M5 18v2M19 18v2M16 3v3M11 4l1.5 2M21 4l-1.5 2",
  zoom: "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6M10 7v6",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  open: "M3 19V5h6l2 3h10v11z",
  table: "M4 4h16v16H4zM4 9h5V4M15 20v-5h5",
  tap: "M12 9a3 3 0 1 0 .01 0M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5",
  rectangle: "M7 3l15 6-5 12-15-6z",
  wall: "M3 17L18 4l3 3L6 20z",
  circle: "M12 4a8 8 0 1 0 .01 0",
  outline: "M4 9l7-5 9 4-3 12-6-5-6 3z",
  pointer: "M6 3l13 10-6 1-3 6z",
};

/** @param {string | null | undefined} name */
export function icon(name) {
  if (!name || !ICONS[name]) return null;
  return h(
    "svg.icon",
    { "data-icon": name, viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}
