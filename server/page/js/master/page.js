// The game master's page.

import { step } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change, redraw, show } from "../core/screen.js";
import { t } from "../core/words.js";
import { dialogIsOpen, dialogView } from "../parts/dialog.js";
import { endingView, isBrawling, staleView } from "../parts/standing.js";
import { holdStep, presentStep, stepAction, stepperView } from "../setup/guide.js";
import { select } from "./attention.js";
import { boardView, nudgeSelected } from "./board.js";
import { mainAction, panelView, phaseView, showsThePhase } from "./panel.js";
import { acceptDroppedPhotos } from "./photo.js";
import { stripView } from "./strip.js";

const DOUBLE_TAP_MS = 600;
/** Its meaning changes with each press, so a double tap must not press it twice. */
const bigButton = { resting: false };

export function start() {
  addEventListener("keydown", onkey);
  for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, holdStep, { capture: true });
  acceptDroppedPhotos();
  show(pageView);
}

function pageView() {
  const setupStep = presentStep();
  const action = presentAction();
  /** @param {MouseEvent} event */
  function onclick(event) {
    /** @type {HTMLElement} */ (event.currentTarget).blur();
    moveOn();
  }
  return h(
    "div.frame.master",
    { class: !setupStep && showsThePhase() && isBrawling() && "brawling" },
    stripView(),
    h("main.stage", {}, setupStep?.stage?.() ?? boardView(), !setupStep && endingView(), staleView()),
    h(
      "aside.panel",
      {},
      panelView(
        setupStep ? [stepperView(), h("div.step", { key: setupStep }, setupStep.panel())] : phaseView(),
      ),
      h(
        "button.advance",
        { type: "button", onclick, disabled: bigButton.resting },
        h("b", {}, action.label),
        h("small", {}, action.note),
        action.sure && h("kbd", {}, t("space")),
      ),
    ),
    dialogView(),
  );
}

function moveOn() {
  if (bigButton.resting) return;
  change(bigButton, { resting: true });
  setTimeout(() => change(bigButton, { resting: false }), DOUBLE_TAP_MS);
  presentAction().act();
}

function presentAction() {
  return stepAction() ?? mainAction();
}

/** @param {KeyboardEvent} event */
function onkey(event) {
  const target = /** @type {Element} */ (event.target);
  if (dialogIsOpen() || target.closest("input, select")) return;
  const key = event.key.toLowerCase();
  if (key === " " && !target.closest("button, summary")) {
    event.preventDefault();
    if (!event.repeat && presentAction().sure) moveOn();
  } else if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    const kind = key === "y" || event.shiftKey ? "redo" : "undo";
    if (live.state[`can_${kind}`]) void step(kind);
  } else if (key === "escape") select(null);
  else (presentStep()?.onkey ?? nudgeSelected)(event);
  redraw();
}
