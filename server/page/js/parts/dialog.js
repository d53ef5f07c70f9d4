// One dialog at a time, over the page.

import { h } from "../core/dom.js";
import { moment } from "../core/live.js";
import { announce, change, toastView } from "../core/screen.js";
import { t } from "../core/words.js";
import { button } from "./controls.js";

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {() => Child} body
 * @property {boolean} [wide]
 * @property {boolean} [forThisPhase] it closes when the game moves on
 * @property {(key: string) => void} [onkey]
 */

const shown = { dialog: /** @type {Dialog | null} */ (null), since: "" };

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  // Safari has had dialogs only since 15.4.
  if ("HTMLDialogElement" in window) change(shown, { dialog, since: moment() });
  else announce(t("This browser is too old for that; update it, or use the laptop."));
}

export function closeDialog() {
  change(shown, { dialog: null });
}

/**
 * Closes the dialog if what it sent is accepted. What was refused stays open, to be put right.
 * @param {Promise<boolean>} sending
 */
export async function closeIfAccepted(sending) {
  const accepted = await sending;
  if (accepted) closeDialog();
  return accepted;
}

export function dialogIsOpen() {
  return shown.dialog !== null;
}

/** The open dialog, if any. The toast goes inside it, because it covers everything outside it. */
export function dialogView() {
  if (shown.dialog?.forThisPhase && shown.since !== moment()) shown.dialog = null;
  const { dialog } = shown;
  if (!dialog) return null;
  const props = {
    key: dialog,
    class: dialog.wide && "wide",
    "aria-label": dialog.title,
    mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    oncancel: closeDialog,
    onkeydown: (/** @type {KeyboardEvent} */ event) => dialog.onkey?.(event.key),
  };
  const heading = h(
    "div.heading",
    {},
    h("h2", {}, dialog.title),
    button(t("Close"), closeDialog, { icon: "close", bare: true }),
  );
  return h("dialog", props, h("div.contents", {}, dialog.body()), heading, toastView());
}
