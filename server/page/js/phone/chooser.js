// Choosing one's hero.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { warningView } from "../parts/cards.js";
import { button, buttonRow } from "../parts/controls.js";
import { choose, myRequest } from "./seat.js";
import { maySignUp, openSignUp } from "./signup.js";

/** A namesake's name has its marker already. @param {Seat} seat */
function nameAndMarker({ name, marker }) {
  return name === marker || name.endsWith(` (${marker})`) ? name : `${name} (${marker})`;
}

export function chooserView() {
  if (myRequest() === "waiting") return askingView();
  const { players, reports, phase } = live.state;
  const seats = players.map((seat) =>
    button(nameAndMarker(seat), () => choose(seat), {
      key: seat.id,
      icon: reports.seated.includes(seat.id) ? "phone" : undefined,
    }),
  );
  return h(
    "section.card",
    {},
    h("h2", {}, t("Which hero is yours?")),
    myRequest() === "refused" &&
      warningView(t("The game master has said no; talk to them, or ask in two minutes.")),
    maySignUp() && [
      hintView(t("Tap the number on your model's marker. If it is not here, sign up as a new hero.")),
      buttonRow(
        button(t("A new hero"), openSignUp, {
          icon: "plus",
          class: phase === "setup" ? "primary" : undefined,
        }),
      ),
    ],
    buttonRow(seats),
    !seats.length && !maySignUp() && h("p", {}, t("The game master has yet to enter the players.")),
    reports.seated.length > 0 &&
      hintView(t("A phone marks a hero that is taken. If it is yours, tap it to ask the game master.")),
  );
}

function askingView() {
  return h(
    "section.card",
    { key: "asking" },
    h("h2", {}, t("Waiting for the game master")),
    h("p", { role: "status" }, t("Your request is on the laptop. Tell the game master that it is yours.")),
    buttonRow(button(t("Cancel"), () => choose(null), { unasked: true })),
  );
}
