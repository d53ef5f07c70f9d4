// The TV's two buttons. A remote control or a pointer brings them up, and they leave by themselves.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { t } from "../core/words.js";
import { turnViewButton } from "../table/map.js";
import { languageButton } from "./standing.js";

const LEAVE_AFTER_MS = 6000;

const bar = { shown: false, timer: 0 };

export function listenToRemote() {
  addEventListener("keydown", onkey);
  addEventListener("pointermove", wake);
  addEventListener("click", wake);
}

export function remoteView() {
  if (!bar.shown) return null;
  return h("div.remote", { mounted: focusNext }, turnViewButton({ bare: false }), languageButton());
}

/** How to use the remote. It shows only before the game, since in play the TV shows nothing but the game. */
export function remoteHintView() {
  return (
    !live.state.round && h("p.hint", {}, t("Press OK on the remote to turn the view or change the language."))
  );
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
  if (isArrow) focusNext();
  wake();
}

/** Moves the focus on. With two buttons, every arrow means the other one. */
function focusNext() {
  /** @type {HTMLElement | null} */ (document.querySelector(".remote button:not(:focus)"))?.focus();
}
