// A turning, a kill or a wave: large, brief and once. It lies over the panel, since players may be moving
// zombies by the table's arrows at any time, and the table only gets a ring where it happened.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { redraw } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { placed } from "../table/geometry.js";

/** Of moments that happen together, the greatest is shown first. */
const KINDS = {
  turning: { icon: "turns", shownMs: 6000 },
  wave: { icon: "shamble", shownMs: 4000 },
  kill: { icon: "dead", shownMs: 3000 },
};
/** An older moment is no news, though a redo or a lost connection may bring it only now. */
const NEWS_FOR_S = 30;
/** How many of one kind share the screen. Beside the horde's moves there is room for only one. */
const AT_ONCE = { large: 3, small: 1 };
const RING_RADIUS = 2;

let game = "";
/** @type {Set<string>} */
let met = new Set();
/** @type {Moment[]} */
let waiting = [];
/** @type {Moment[]} */
let shown = [];
let timer = 0;

/** The moments to show now, all of one kind. */
export function presentMoments() {
  const { moments, ending } = live.state;
  if (game !== live.state.game) {
    game = live.state.game;
    met = new Set(moments.map(({ key }) => key));
    waiting = shown = [];
  }
  const news = moments.filter(({ key, time_s }) => !met.has(key) && live.now_s - time_s < NEWS_FOR_S);
  moments.forEach(({ key }) => met.add(key));
  const stands = (/** @type {Moment} */ { key }) => !ending && moments.some((each) => each.key === key);
  waiting = [...waiting, ...news].filter(stands);
  shown = shown.filter(stands);
  if (!shown.length) showTheNext();
  return shown;
}

/** @param {Moment[]} moments */
export function momentView(moments) {
  if (!moments.length) return null;
  const [{ kind, key }] = moments;
  const titles = {
    turning: tn("A hero turns", "Heroes turn", moments.length),
    wave: t("A wave"),
    kill: tn("A kill", "Kills", moments.length),
  };
  return h(
    "section.moment",
    { key, class: [kind, live.state.frozen && "small", moments.length > 1 && "several"], role: "status" },
    icon(KINDS[kind].icon),
    h("h2", {}, titles[kind]),
    moments.map(({ sentence }) => h("p", {}, sentence)),
  );
}

/** A layer for the table. @param {Moment[]} moments */
export function momentRingsView(moments) {
  return moments.map(
    ({ key, kind, at }) =>
      at && h("circle.moment-ring", { key, class: kind, transform: placed(at), r: RING_RADIUS }),
  );
}

function showTheNext() {
  const next = Object.entries(KINDS).find(([kind]) => waiting.some((moment) => moment.kind === kind));
  if (!next) return;
  const [kind, { shownMs }] = next;
  const most = live.state.frozen ? AT_ONCE.small : AT_ONCE.large;
  shown = waiting.filter((moment) => moment.kind === kind).slice(0, most);
  waiting = waiting.filter((moment) => !shown.includes(moment));
  clearTimeout(timer);
  timer = setTimeout(() => {
    shown = [];
    redraw();
  }, shownMs);
}
