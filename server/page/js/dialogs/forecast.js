// How many zombies? The heroes' chance and the game's length, against the size of the horde.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { button, buttonRow } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 310, 10, 150];

/** @type {Lookup<LatestForecast>} */
const reports = new Lookup();

export async function openForecast() {
  if (await attempt(() => post("forecast"))) openDialog({ title: t("How many zombies?"), body, wide: true });
}

function body() {
  const forecast = reports.read("forecast", live.now_s, () => get("forecast"))?.forecast;
  if (!forecast) return null;
  const { running, played, games, rounds, minutes_a_round, points, nights } = forecast;
  const names = { easy: t("An easy night"), fair: t("A fair night"), grim: t("A grim night") };
  const odds = { easy: t("4 times in 5"), fair: t("1 time in 2"), grim: t("1 time in 5") };
  const suggested = /** @type {const} */ (["easy", "fair", "grim"]).map((night) =>
    h(
      "section.card.large",
      {},
      h("h3", {}, names[night]),
      h("p", {}, nights ? tn("{count} zombie", "{count} zombies", nights[night]) : "…"),
      h("p.detail", {}, t("Somebody survives {odds}.", { odds: odds[night] })),
    ),
  );
  return [
    h("div.nights", {}, suggested),
    h(
      "div.plots",
      {},
      plotView(
        t("Chance that a hero survives"),
        points,
        "chance",
        1,
        (value) => `${Math.round(value * 100)}%`,
      ),
      plotView(t("Rounds played"), points, "rounds", rounds, String),
    ),
    buttonRow(
      h("progress", { max: games, value: played, "aria-label": t("Games played") }),
      t("{played} of {games} games", { played, games }),
      running && button(t("Cancel"), () => attempt(() => post("forecast/cancel")), { icon: "close" }),
    ),
    h(
      "p.hint",
      {},
      t(
        "The bars show where the truth lies 9 times in 10. This assumes your terrain and roster, {minutes} minutes a round (so {rounds} rounds), and simple players, who shoot, finish the downed, help a friend and back away from a crowd, but never march or hide. Cunning players can take more zombies.",
        { minutes: minutes_a_round, rounds },
      ),
    ),
  ];
}

/** @param {string} title @param {ForecastPoint[]} points @param {"chance" | "rounds"} measure @param {number} most @param {(value: number) => string} label */
function plotView(title, points, measure, most, label) {
  const largest = Math.max(1, ...points.map(({ zombies }) => zombies));
  const x = (/** @type {number} */ zombies) => LEFT + ((RIGHT - LEFT) * zombies) / largest;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * Math.min(value, most)) / most;
  const levels = [0, most / 2, most].map((value) => [
    h("path.level", { d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    h("text.level", { x: LEFT - 6, y: y(value) + 4 }, label(value)),
  ]);
  const marks = points.map((point) => {
    const [value, low, high] = point[measure];
    const at = x(point.zombies);
    return [
      h("path.bar", { d: `M${at} ${y(low)}V${y(high)}m-3 0h6M${at - 3} ${y(low)}h6` }),
      h("circle", { cx: at, cy: y(value), r: 3 }),
      h("text", { x: at, y: BOTTOM + 15 }, point.zombies),
    ];
  });
  const line = h("polyline", {
    points: points.map((point) => [x(point.zombies), y(point[measure][0])]).join(" "),
  });
  const axis = h("text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 31 }, t("Zombies"));
  return h(
    "figure.plot",
    {},
    h("figcaption", {}, title),
    h("svg", { viewBox: "0 0 325 188", role: "img", "aria-label": title }, levels, line, marks, axis),
  );
}
