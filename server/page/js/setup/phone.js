// Making a phone the camera: its code, and the warning that it will show.

import { address, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow } from "../parts/controls.js";
import { addressButtons, firewallHintView, instructionsView, whatToTryView } from "../parts/reaching.js";
import { adviceView } from "./advice.js";

/** @type {Lookup<Door>} */
const doors = new Lookup();

export function phoneView() {
  // Each second, since a phone may get through, and choosing another camera changes the code.
  const door = doors.read("door", live.now_s, () => get("phone-camera"));
  return [
    h(
      "section.card",
      {},
      instructionsView(
        t("Put the phone on this laptop's Wi-Fi, and scan the code. It needs no app."),
        t(
          "The phone warns once that the connection is not private, because this laptop vouches for itself. Choose Advanced or Show Details, and go on to the page.",
        ),
        t("Allow the camera, and put the phone on a stand or a shelf."),
      ),
      door && [firewallHintView(door), codeView(door), whatToTryView(door)],
    ),
    adviceView("phone"),
  ];
}

/** The code to scan, or else what must be done to get one. @param {Door} door */
function codeView(door) {
  if (door.url)
    return [
      h("img.qr", { src: address("phone-camera.svg", { at: door.url }), alt: t("QR code") }),
      h("p.detail.address", {}, door.url),
      buttonRow(
        button(t("Off"), () => openAt(null)),
        addressButtons(door, openAt),
      ),
    ];
  const [likeliest] = Object.keys(door.addresses);
  if (likeliest)
    return buttonRow(
      button(t("Show the code"), () => openAt(likeliest), { icon: "phone", class: "primary" }),
    );
  return [
    hintView(t("This machine is on no network. Join the players' Wi-Fi first.")),
    buttonRow(button(t("Look again"), () => doors.forget(), { icon: "turn" })),
  ];
}

/** Serves the camera's page at one of this machine's addresses, or at none. @param {string | null} to */
function openAt(to) {
  return attempt(() => post("phone-camera", { address: to }).finally(() => doors.forget()));
}
