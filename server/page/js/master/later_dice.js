// The dice of a later phase, which the large button passes. They come last in a list that may be long.

import { live } from "../core/live.js";
import { openTab } from "./attention.js";

/** A row that is cut by less than this can still be read. */
const LEEWAY_PX = 6;

export function areDiceUntold() {
  return untoldRows().length > 0;
}

/** Whether a die with no result is scrolled away, or lies behind another tab or a close-up. */
export function areDiceOutOfSight() {
  return untoldRows().some((row) => !row || !isInSight(row));
}

export function showTheDice() {
  openTab("now");
  // This follows the drawing that the tab has just asked for.
  requestAnimationFrame(() => untoldRows()[0]?.closest(".card")?.scrollIntoView({ block: "start" }));
}

/** The element of each die that has no result, if it is drawn. @returns {(Element | undefined)[]} */
function untoldRows() {
  const drawn = document.querySelectorAll(".scroll .card.beside .row");
  return live.state.panel.cards
    .filter(({ tone }) => tone === "beside")
    .flatMap(({ rows }) => rows)
    .flatMap(({ buttons }, index) => (buttons.some(({ pressed }) => pressed) ? [] : [drawn[index]]));
}

/** @param {Element} row */
function isInSight(row) {
  const { top, bottom } = row.getBoundingClientRect();
  const room = /** @type {Element} */ (row.closest(".scroll")).getBoundingClientRect();
  return top > room.top - LEEWAY_PX && bottom < room.bottom + LEEWAY_PX;
}
