// The TV's buttons. A remote control or a pointer brings them up, and they leave by themselves.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { t } from "../core/words.js";
import { turnViewButton } from "../table/map.js";
import { voiceButton } from "../voice/controls.js";
import { hintView } from "./blocks.js";
import { languageButton } from "./controls.js";

const LEAVE_AFTER_MS = 6000;

const bar = { shown: false, timer: 0 };

export function listenToRemote() {
  addEventListener("keydown", onkey);
  addEventListener("pointermove", wake);
  addEventListener("click", wake);
}

export function remoteView() {
  if (!bar.shown) return null;
  return h("div.remote", { mounted: () => moveFocus(1) }, turnViewButton(), languageButton(), voiceButton());
}

/** How to use the remote. It shows only before the game, since in play the TV shows nothing but the game. */
export function remoteHintView() {
  return !live.state.round && hintView(t("Press OK on the remote for the view, the language and the voice."));
}

function wake() {
  clearTimeout(bar.timer);
  change(bar, { shown: true, timer: setTimeout(() => change(bar, { shown: false }), LEAVE_AFTER_MS) });
}

/** A remote's OK arrives as Enter, and presses the button in focus. @param {KeyboardEvent} event */
function onkey(event) {
  const isArrow = event.key.startsWith("Arrow");
  if (!isArrow && event.key !== "Enter") return;
  if (isArrow || event.repeat) event.preventDefault();
  if (isArrow) moveFocus(["ArrowLeft", "ArrowUp"].includes(event.key) ? -1 : 1);
  wake();
}

/** Moves the focus along the buttons, and round from the last to the first. @param {1 | -1} step */
function moveFocus(step) {
  const buttons = [...(document.querySelector(".remote")?.querySelectorAll("button") ?? [])];
  const at = buttons.findIndex((button) => button === document.activeElement);
  buttons[(at + step + buttons.length) % buttons.length]?.focus();
}
