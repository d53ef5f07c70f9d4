// Fills the TV's panel, since nobody can scroll a TV. Its type grows or shrinks to the room. Cards that don't
// fit even then take turns, each of them whole, so that no line is parted from its heading.

import { h } from "../core/dom.js";

const TURN_PAGE_EVERY_MS = 6000;
/** From the least that can be read across a room, to the most at which a line still holds a long name. */
const ZOOMS = [0.75, 0.8, 0.85, 0.9, 1, 1.1, 1.2, 1.35, 1.5];

let pageNumber = 0;
let subjectShown = "";
let timer = 0;

/**
 * @param {string} subject a new one starts at its first page
 * @param {Child} above what stays at its own size, on every page
 * @param {...Child} content of this, the children of `.cards` take turns
 */
export function pagesView(subject, above, ...content) {
  const refit = () => queueMicrotask(subject === subjectShown ? fitPages : () => begin(subject));
  return h(
    "aside.panel",
    { meaning: JSON.stringify([subject, above, content]), mounted: refit, updated: refit },
    above,
    h("div.paged", {}, h("div.sheet", {}, content), h("p.page-number")),
  );
}

/** @param {string} subject */
function begin(subject) {
  subjectShown = subject;
  pageNumber = 0;
  fitPages();
  clearInterval(timer);
  timer = setInterval(() => {
    if (!document.querySelector(".off-page")) return;
    pageNumber += 1;
    fitPages();
  }, TURN_PAGE_EVERY_MS);
}

export function fitPages() {
  const room = document.querySelector(".paged");
  if (!room) return;
  const [sheet, number] = /** @type {HTMLElement[]} */ ([...room.children]);
  const cards = [...sheet.querySelectorAll(".cards > *")];

  /** Shows these cards at this size, and tells whether they fit. @param {Element[]} page @param {number} zoom */
  const tryOut = (page, zoom) => {
    cards.forEach((card) => card.classList.toggle("off-page", !page.includes(card)));
    sheet.style.setProperty("zoom", String(zoom));
    return room.scrollHeight <= room.clientHeight && room.scrollWidth <= room.clientWidth;
  };

  number.dataset.page = "";
  let pages = [cards];
  if (!tryOut(cards, ZOOMS[0])) {
    number.dataset.page = "1 / 1"; // it takes its room before the pages are measured
    pages = inPages(cards, (page) => tryOut(page, ZOOMS[0]));
  }
  pageNumber %= pages.length;
  number.dataset.page = pages.length > 1 ? `${pageNumber + 1} / ${pages.length}` : "";
  const page = pages[pageNumber];
  tryOut(page, [...ZOOMS].reverse().find((zoom) => tryOut(page, zoom)) ?? ZOOMS[0]);
}

/** @param {Element[]} cards @param {(page: Element[]) => boolean} fits */
function inPages(cards, fits) {
  /** @type {Element[][]} */
  const pages = [[]];
  for (const card of cards) {
    const last = pages[pages.length - 1];
    if (!last.length || fits([...last, card])) last.push(card);
    else pages.push([card]);
  }
  return pages;
}
