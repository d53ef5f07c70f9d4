// Choosing one's hero.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { button, buttonRow } from "../parts/controls.js";
import { choose } from "./seat.js";
import { maySignUp, openSignUp } from "./signup.js";

/** A namesake's name has its marker already. @param {Seat} seat */
function nameAndMarker({ name, marker }) {
  return name === marker || name.endsWith(` (${marker})`) ? name : `${name} (${marker})`;
}

export function chooserView() {
  const { players, reports } = live.state;
  const seats = players.map((seat) =>
    button(nameAndMarker(seat), () => choose(seat), {
      key: seat.id,
      disabled: reports.seated.includes(seat.id),
    }),
  );
  return h(
    "section.card",
    {},
    h("h2", {}, t("Which hero is yours?")),
    maySignUp() && [
      h("p.hint", {}, t("Tap the number on your model's marker. If it is not here, sign up as a new hero.")),
      buttonRow(button(t("A new hero"), openSignUp, { icon: "plus", class: "primary" })),
    ],
    buttonRow(seats),
    !seats.length && !maySignUp() && h("p", {}, t("The game master has yet to enter the players.")),
    reports.seated.length > 0 &&
      h("p.hint", {}, t("If yours is taken, ask the game master to free the seat.")),
  );
}
