// Choosing a webcam, and the browser's way to it when the program's own fails.

import { address, get } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { t } from "../core/words.js";
import { lookAgainHeading } from "../parts/blocks.js";
import { button, buttonRow, link } from "../parts/controls.js";
import { adviceView } from "./advice.js";
import { showWay } from "./means.js";
import { choose } from "./source.js";

/** @type {Lookup<Cameras>} */
const cameras = new Lookup();

export function webcamView() {
  const found = cameras.read("cameras", "", () => get("cameras"))?.cameras;
  const choices = found?.map(({ spec, name }) =>
    h(
      "button.camera",
      { type: "button", onclick: () => choose(spec) },
      h("img", { src: address(`cameras/${spec}.jpg`), alt: "" }),
      name,
    ),
  );
  return [
    h(
      "section.card",
      {},
      lookAgainHeading(t("Cameras"), () => cameras.forget()),
      found?.length === 0 ? h("p.detail", {}, t("None is plugged in.")) : buttonRow(choices),
      h("p.detail", {}, t("If yours is not listed or will not open, the browser may manage it.")),
      buttonRow(browsersCameraLink()),
    ),
    adviceView("webcam"),
  ];
}

function browsersCameraLink() {
  return link(t("Use the browser's camera"), "/camera?start", "camera", { target: "geheimnisnacht-camera" });
}

/** What may mend a camera that has failed. */
export function remediesView() {
  const { health, kind, untrusted } = live.state.camera;
  if (health !== "failed") return null;
  if (untrusted)
    return buttonRow(
      button(t("It is my own camera: trust it"), () => ask("camera/trust"), { icon: "check" }),
    );
  if (kind) return kind === "camera" && buttonRow(browsersCameraLink());
  return buttonRow(
    browsersCameraLink(),
    button(t("Scan the phone's code again"), () => showWay("phone"), { icon: "phone" }),
  );
}
