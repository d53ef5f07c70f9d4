// The guided path from an empty table to the first round. Any step can be opened again later.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { mainAction } from "../master/panel.js";
import { button, sendTypedForms } from "../parts/controls.js";
import { cameraStep } from "./camera.js";
import { cornersStep } from "./corners.js";
import { deployStep } from "./deploy.js";
import { kitStep } from "./kit.js";
import { playersStep } from "./players.js";
import { goTo, progress, stayAt } from "./progress.js";
import { isRehearsing } from "./rehearsal.js";
import { terrainStep } from "./terrain.js";
import { isWayUnchosen, recommendedWay, wayStep } from "./way.js";

/** @type {Record<string, import("./progress.js").Step>} */
const STEPS = {
  way: wayStep,
  kit: kitStep,
  camera: cameraStep,
  table: cornersStep,
  terrain: terrainStep,
  players: playersStep,
  deploy: deployStep,
};

export function presentStep() {
  const key = presentKey();
  return key ? STEPS[key] : null;
}

/** Keeps the step that the game master has touched open, however the game changes. */
export function holdStep() {
  stayAt(presentKey());
}

export function stepperView() {
  const open = presentKey();
  if (open === "way" && isWayUnchosen()) return null;
  const [way, ...steps] = Object.keys(STEPS).map((key) =>
    button(STEPS[key].name(), () => leave(() => goTo(key)), { pressed: key === open }),
  );
  return [
    !live.state.round && h("div.chosen-way", {}, way),
    h(
      "ol.stepper",
      { "aria-label": t("Set-up") },
      steps.map((step) => h("li", {}, step)),
    ),
  ];
}

/**
 * Whether the game can begin from any step, as it can with just the horde, once both sides are on the table.
 */
function isReady() {
  const { options, models } = live.state;
  return options.just_the_horde && new Set(models.map(({ side }) => side)).size === 2;
}

/** What the large button does while a step is open. @returns {LargeAction | null} */
export function stepAction() {
  const key = presentKey();
  if (!key) return null;
  const action = wayOn(key);
  return { ...action, act: () => leave(action.act) };
}

/** @param {string} key @returns {LargeAction} */
function wayOn(key) {
  if (live.state.round)
    return { label: t("Back to the game"), note: "", meaning: "back", act: () => goTo(null) };
  if (key === "way" && isWayUnchosen()) return recommendedWay();
  const keys = Object.keys(STEPS);
  const next = !isReady() && keys[keys.indexOf(key) + 1];
  return next
    ? { label: t("Next"), note: STEPS[next].name(), meaning: next, act: () => goTo(next) }
    : mainAction();
}

/**
 * Sends what has just been entered, and then goes onward. If it is refused, the step stays open.
 * @param {() => unknown} onward
 */
async function leave(onward) {
  const finish = presentStep()?.finish;
  if (!(await sendTypedForms())) return;
  if (finish && !(await finish())) return;
  onward();
}

/** The open step's key: the one that was chosen, or else the first that seems still to do. */
function presentKey() {
  const { game, round, players, layout, camera } = live.state;
  if (progress.step && progress.game === game && progress.begun === Boolean(round)) return progress.step;
  if (round) return null;
  if (isWayUnchosen()) return "way";
  if (players.length) return "deploy";
  if (layout.pieces.length) return "players";
  if (camera.health === "off") return "kit";
  if (camera.uncut) return "camera";
  if (camera.corners) return "terrain";
  return camera.frame_size && !isRehearsing() ? "table" : "camera";
}
