// The page for a projector. It draws what the server has worked out, white on black, and nothing of its own.

import { address, get } from "./core/api.js";
import { keepScreenOn } from "./core/awake.js";
import { h } from "./core/dom.js";
import { change, show } from "./core/screen.js";
import { sleep } from "./core/timing.js";

const ASK_EVERY_MS = 120;
/** Old orders are worse than none. The server goes on allowing for the light for longer than this. */
const DARK_AFTER_MS = 2500;
const CROSS_PERCENT = 3;

/** @type {Projection} */
const DARK = { version: "", areas: [], pattern: false, marks: null };
const shown = { projection: DARK };

addEventListener("click", fillTheScreen);
addEventListener("keydown", (event) => {
  if (event.key === "Enter") fillTheScreen();
});
keepScreenOn();
show(pageView);
void follow();

async function follow() {
  const goDark = () => change(shown, { projection: DARK });
  let darkTimer = 0;
  for (;;) {
    try {
      const projection = await get("projector/projection", { has: shown.projection.version, ...windowNow() });
      if (projection.areas) change(shown, { projection });
      clearTimeout(darkTimer);
      darkTimer = setTimeout(goDark, DARK_AFTER_MS);
    } catch {
      goDark();
    }
    await sleep(ASK_EVERY_MS);
  }
}

/**
 * The window's size, and its place unless it fills a screen. The alignment holds for one window only.
 * @returns {Record<string, number>}
 */
function windowNow() {
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
  const fillsAScreen = document.fullscreenElement || matchMedia("(display-mode: fullscreen)").matches;
  return { width, height, ...(fillsAScreen ? {} : { left: Math.round(screenX), top: Math.round(screenY) }) };
}

/** Goes full screen, which browsers allow only after a tap. */
function fillTheScreen() {
  document.documentElement.requestFullscreen?.().catch(() => null);
}

function pageView() {
  const { version, areas, pattern, marks } = shown.projection;
  if (pattern) return h("img", { src: address("projector/pattern.png", { version }), alt: "" });
  return h("div", { "data-version": version }, marks ? marksView(marks) : areasView(areas ?? []));
}

/** The lit areas as one path, so that no seam shows where two areas meet. @param {Point[][]} areas */
function areasView(areas) {
  const d = areas.map((area) => `M${area.join(" ")}z`).join("");
  return h("svg", { key: "areas", viewBox: "0 0 1 1", preserveAspectRatio: "none" }, d && h("path", { d }));
}

/** @param {Point[]} marks */
function marksView(marks) {
  const percents = marks.map(([x, y]) => [100 * x, 100 * y]);
  /** @param {number[]} from @param {number[]} to @param {string} [kind] */
  const line = ([x1, y1], [x2, y2], kind) =>
    h("line", { class: kind, x1: `${x1}%`, y1: `${y1}%`, x2: `${x2}%`, y2: `${y2}%` });
  const across = (CROSS_PERCENT * innerHeight) / innerWidth;
  /** @param {number} percent @param {number} by */
  const inward = (percent, by) => `${percent + (percent < 50 ? by : -by)}%`;
  return h(
    "svg.marks",
    { key: "marks" },
    percents.map(([x, y], index) => [
      line([x, y], percents[(index + 1) % 4], "side"),
      line([x - across, y], [x + across, y]),
      line([x, y - CROSS_PERCENT], [x, y + CROSS_PERCENT]),
      h("text", { x: inward(x, 2 * across), y: inward(y, 2 * CROSS_PERCENT) }, index + 1),
    ]),
  );
}
