// Making a phone the camera: its code, and the warning that it will show.

import { address, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { Lookup } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { button, buttonRow } from "../parts/controls.js";
import { adviceView } from "./advice.js";

/** @type {Lookup<Door>} */
const doors = new Lookup();

export function phoneView() {
  const door = doors.read("door", "", () => get("phone-camera"));
  /** @param {string | null} to */
  const open = (to) => attempt(() => post("phone-camera", { address: to }).finally(() => doors.forget()));
  const addresses = Object.entries(door?.addresses ?? {});
  const [likeliest] = addresses[0] ?? [];
  return [
    h(
      "section.card",
      {},
      h(
        "ol.instructions",
        {},
        h("li", {}, t("Put the phone on this laptop's Wi-Fi, and scan the code. It needs no app.")),
        h(
          "li",
          {},
          t(
            "The phone warns once that the connection is not private, because this laptop vouches for itself. Choose Advanced or Show Details, and go on to the page.",
          ),
        ),
        h("li", {}, t("Allow the camera, and put the phone on a stand or a shelf.")),
      ),
      door?.url
        ? [
            h("img.qr", { src: address("phone-camera.svg", { at: door.url }), alt: t("QR code") }),
            h("p.detail.address", {}, door.url),
            buttonRow(
              button(t("Off"), () => open(null)),
              addresses.map(([each, adapter]) =>
                button(`${each} (${adapter})`, () => open(each), { pressed: door.address === each }),
              ),
            ),
          ]
        : likeliest
          ? buttonRow(button(t("Show the code"), () => open(likeliest), { icon: "phone", class: "primary" }))
          : door && [
              h("p.hint", {}, t("This machine is on no network. Join the players' Wi-Fi first.")),
              buttonRow(button(t("Look again"), () => doors.forget(), { icon: "turn" })),
            ],
    ),
    adviceView("phone"),
  ];
}
