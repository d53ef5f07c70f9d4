// What to fix in the camera's picture.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { t, tn } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** @type {Lookup<{ findings: string[] }>} */
const checkups = new Lookup();

export function checkupView() {
  const { name, corners, markers, rings } = live.state.camera;
  if (!corners) return null;
  const findings = checkups.read(name ?? "", [corners, Boolean(rings)], () => get("checkup"))?.findings;
  return h(
    "section.card",
    { class: findings && (findings.length ? "warning" : "good") },
    h(
      "div.heading",
      {},
      h("h3", {}, t("Camera check")),
      button(t("Look again"), () => checkups.forget(), { icon: "turn" }),
    ),
    h("p", {}, tn("{count} marker is in view.", "{count} markers are in view.", markers ?? 0)),
    findings?.length === 0 && h("p", {}, icon("check"), " ", t("There is nothing to fix.")),
    findings?.map((text) => h("p", {}, icon("warning"), " ", text)),
  );
}
