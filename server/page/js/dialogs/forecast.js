// How many zombies? The heroes' chance and the game's length, against the size of the horde.

import { get, post } from "../core/api.js";
import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { attempt, confirmDone } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";

// The edges of a plot, in its drawing's units.
const LEFT = 44;
const RIGHT = 310;
const TOP = 10;
const BOTTOM = 150;

/** @type {Lookup<LatestForecast>} */
const reports = new Lookup();
/** Counted, so that the answer to an earlier question is never in view. */
let timesAsked = 0;

export async function openForecast() {
  if (await attempt(start)) openDialog({ title: t("How many zombies?"), body, wide: true });
}

async function start() {
  await post("forecast");
  timesAsked++;
}

async function cancel() {
  await post("forecast/cancel");
  reports.forget();
}

function body() {
  const forecast = reports.read(`forecast ${timesAsked}`, live.now_s, () => get("forecast"))?.forecast;
  if (!forecast) return null;
  const { running, finished, played, games, rounds, minutes_a_round, points, hordes } = forecast;
  if (!running && !finished) {
    return [
      h("p", {}, t("Stopped after {played} of {games} games, so there is no answer.", { played, games })),
      forecast.fault && h("p.fault", { role: "alert" }, forecast.fault),
      buttonRow(button(t("Start again"), () => attempt(start), { icon: "turn" })),
    ];
  }
  const names = { easy: t("An easy night"), fair: t("A fair night"), grim: t("A grim night") };
  const suggested = Object.entries(names).map(([night, name]) =>
    h("section.card.large", {}, h("h3", {}, name), hordes ? hordeView(hordes[night]) : h("p", {}, "…")),
  );
  return [
    h(
      "p",
      { role: "status" },
      finished
        ? t("All the games are played.")
        : t("A rough answer, which sharpens as more games are played."),
    ),
    h("div.nights", {}, suggested),
    buttonRow(
      canDeploy() ? t("Tap a number to deploy that horde:") : t("Tap a number to compare it with the table:"),
      points.map(({ zombies }) => button(String(zombies), () => chooseHorde(zombies))),
    ),
    h(
      "div.plots",
      {},
      plotView(t("Chance that a hero survives"), points, "chance", 1, percent),
      plotView(t("Rounds played"), points, "rounds", rounds, String),
    ),
    buttonRow(
      h("progress", { max: games, value: played, "aria-label": t("Games played") }),
      t("{played} of {games} games", { played, games }),
      running && button(t("Cancel"), () => attempt(cancel), { icon: "close" }),
    ),
    hintView(
      t(
        "The bars show where the truth lies 9 times in 10. This assumes your terrain, roster and house rules, {minutes} minutes a round (so {rounds} rounds), and simple players, who shoot, finish the downed, help a friend and back away from a crowd, but never march or hide. Cunning players can take more zombies.",
        { minutes: minutes_a_round, rounds },
      ),
    ),
  ];
}

/** @param {Horde} horde */
function hordeView({ zombies, chance, beyond, first_out }) {
  const odds = t("With {zombies}, somebody survives {share} of games.", { zombies, share: percent(chance) });
  return [
    beyond
      ? h("p", {}, beyondText(beyond, zombies))
      : button(tn("{count} zombie", "{count} zombies", zombies), () => chooseHorde(zombies)),
    h("p.detail", {}, odds),
    first_out && h("p.detail", {}, t("The first player goes out in round {round}.", { round: first_out })),
  ];
}

/** @param {"fewer" | "more"} beyond @param {number} zombies */
function beyondText(beyond, zombies) {
  if (beyond === "more") return t("More than {zombies}", { zombies });
  return zombies > 1 ? t("Fewer than {zombies}", { zombies }) : t("Even one is too many");
}

function canDeploy() {
  return live.state.phase === "setup" && live.state.camera.health === "off";
}

/** @param {number} count */
async function chooseHorde(count) {
  const { scenario } = live.state;
  // Such a horde was tried at each size by topping it up to that size.
  if (scenario.top_up_to && !scenario.wave)
    await send({ do: "change_rules", scenario: /** @type {Scenario} */ ({ top_up_to: count }) });
  if (!canDeploy()) {
    confirmDone(changeNeeded(count));
  } else if (await send({ do: "deploy_horde", count })) {
    closeDialog();
    confirmDone(tn("Deployed {count} zombie.", "Deployed {count} zombies.", count));
  }
}

/** @param {number} count */
function changeNeeded(count) {
  const short = count - live.state.models.filter(({ side }) => side === "zombie").length;
  if (short > 0) return tn("Put out {count} more zombie.", "Put out {count} more zombies.", short);
  if (short < 0)
    return tn("Take {count} zombie off the table.", "Take {count} zombies off the table.", -short);
  return t("That many are on the table already.");
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * @param {string} title
 * @param {ForecastPoint[]} points
 * @param {"chance" | "rounds"} measure
 * @param {number} most
 * @param {(value: number) => string} label
 */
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
