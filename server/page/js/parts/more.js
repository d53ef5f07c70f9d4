// One line of the panel in full, with its rarer choices.

import { live } from "../core/live.js";
import { cardView, keyOf } from "./cards.js";
import { closeDialog, openDialog } from "./dialog.js";

/**
 * Opens a line in full. A result closes it. What may be followed by more, such as a token or dice to read,
 * does not.
 * @param {Card} line
 * @param {(button: CardButton) => unknown} press
 */
export function openMore(line, press) {
  /** @param {CardButton} pressed */
  function pressAndClose(pressed) {
    const staysOpen = pressed.repeats || pressed.rolls || pressed.command?.do === "aim";
    if (!staysOpen) closeDialog();
    press(pressed);
  }
  function body() {
    const card = live.state.panel.cards.find((each) => keyOf(each) === keyOf(line))?.more;
    if (!card) closeDialog();
    return card && cardView(card, { press: pressAndClose });
  }
  openDialog({ title: live.state.panel.title, body, forThisPhase: true });
}
