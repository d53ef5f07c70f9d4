// What to fix in the camera's picture.

import { address, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { t, tn } from "../core/words.js";
import { foldedView, hintView, lookAgainHeading } from "../parts/blocks.js";
import { buttonRow, link } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** @type {Lookup<Checkup>} */
const checkups = new Lookup();

export function checkupView() {
  const { corners, frame_size, health } = live.state.camera;
  // The notices give the cause of a camera's failure.
  return [corners && health !== "failed" && findingsView(), frame_size && reportView()];
}

export function reportView() {
  return foldedView(
    t("Still not read as it should be?"),
    hintView(
      t(
        "A problem report holds a picture from the camera, with anybody who is in view. It is saved on this device, and sent nowhere.",
      ),
    ),
    buttonRow(link(t("Save a problem report"), address("report.zip"), "save")),
  );
}

function findingsView() {
  const { opening, health, corners, markers, rings } = live.state.camera;
  const { width, depth } = live.state.layout;
  const photo = health === "photos" && live.picture;
  const key = [health, corners, width, depth, photo, rings?.colours.length, Boolean(markers)];
  const findings = checkups.read(opening ?? "", key, () => get("checkup"))?.findings;
  return h(
    "section.card",
    { class: findings && (findings.length ? "warning" : "good") },
    lookAgainHeading(t("Camera check"), () => checkups.forget()),
    h("p", {}, tn("{count} marker is in view.", "{count} markers are in view.", markers ?? 0)),
    findings?.length === 0 && h("p", {}, icon("check"), " ", t("There is nothing to fix.")),
    findings?.map((text) => h("p", {}, icon("warning"), " ", text)),
  );
}
