// A question before something that cannot be undone.

import { h } from "../core/dom.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { button, buttonRow } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @param {string} title @param {string} text @param {string} label @param {() => unknown} act */
export function askFirst(title, text, label, act) {
  function goAhead() {
    closeDialog();
    return attempt(act);
  }
  const body = () => [
    h("p", {}, text),
    buttonRow(button(t("Cancel"), closeDialog), button(label, goAhead, { class: "primary" })),
  ];
  openDialog({ title, body });
}
