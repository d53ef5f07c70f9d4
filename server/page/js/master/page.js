// The game master's page.

import { noteWhatIsShown, step } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { redraw, show, toastView } from "../core/screen.js";
import { ignoreDoubleTaps, isResting, rest } from "../core/taps.js";
import { t } from "../core/words.js";
import { announcementView } from "../parts/announcement.js";
import { dialogIsOpen, dialogView } from "../parts/dialog.js";
import { endingView } from "../parts/ending.js";
import { staleView } from "../parts/standing.js";
import { waitingView } from "../parts/waiting.js";
import { holdStep, presentStep, stepAction, stepperView } from "../setup/guide.js";
import { captionView, offerTheVoice } from "../voice/controls.js";
import { select } from "./attention.js";
import { boardView, nextMove, nudgeSelected } from "./board.js";
import { fitPanel } from "./fit.js";
import { mainAction, panelView } from "./panel.js";
import { acceptDroppedPhotos } from "./photo.js";
import { stripView } from "./strip.js";
import { trayView } from "./tray.js";

export function start() {
  ignoreDoubleTaps();
  addEventListener("keydown", onkey);
  // Firefox presses the button in focus when the space bar comes up, whatever was done as it went down.
  addEventListener("keyup", (event) => {
    if (event.key === " " && isForThePage(event)) event.preventDefault();
  });
  for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, holdStep, { capture: true });
  acceptDroppedPhotos();
  offerTheVoice(() => nextMove()?.id);
  addEventListener("resize", fitPanel);
  show(pageView, fitPanel);
}

function pageView() {
  noteWhatIsShown();
  const setupStep = presentStep();
  const stage = h("main.stage", {}, setupStep?.stage?.() ?? boardView(), !setupStep && endingView());
  const panel = panelView(
    setupStep && (() => [stepperView(), h("div.step", { key: setupStep }, setupStep.panel())]),
  );
  const tray = trayView(!setupStep || Boolean(setupStep.showsNotices));
  // The toast is drawn after every form, since it keeps quiet about a fault that a field shows.
  const dialog = dialogView();
  const news = h("div.news", {}, staleView(), !dialog && toastView(), announcementView(), waitingView());
  return h(
    "div.frame.master",
    {},
    stripView(),
    h("div.table-side", {}, stage, news),
    h("aside.panel", { "aria-label": t("Panel") }, panel, captionView()),
    tray,
    h("footer.foot", {}, largeButton(stepAction() ?? mainAction())),
    dialog,
  );
}

/**
 * The button that moves the game on. It rests whenever its meaning changes, be that by this page's doing or
 * another's.
 * @param {LargeAction} action
 */
function largeButton({ label, note, meaning, act, restMs }) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (!isResting(/** @type {Element} */ (event.currentTarget))) act();
  }
  const updated = (/** @type {Element} */ button) => rest(button, restMs);
  return h(
    "button.advance",
    { type: "button", onclick, meaning, updated },
    h("b", {}, label),
    h("small", {}, note),
    h("kbd", {}, t("space")),
  );
}

/** @param {KeyboardEvent} event */
function isForThePage(event) {
  return !dialogIsOpen() && !(/** @type {Element} */ (event.target).closest("input, select"));
}

/** @param {KeyboardEvent} event */
function onkey(event) {
  if (!isForThePage(event)) return;
  const key = event.key.toLowerCase();
  if (key === " ") {
    event.preventDefault();
    if (!event.repeat) /** @type {HTMLElement | null} */ (document.querySelector("button.advance"))?.click();
  } else if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    const kind = key === "y" || event.shiftKey ? "redo" : "undo";
    if (live.state[`can_${kind}`]) void step(kind);
  } else {
    if (key === "escape") select(null);
    const handleKey = presentStep()?.onkey ?? nudgeSelected;
    handleKey(event);
  }
  redraw();
}
