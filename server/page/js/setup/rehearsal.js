// The rehearsal: what the kit's uncut sheets say of this print, light and camera.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { t } from "../core/words.js";
import { icon } from "../parts/icons.js";

/** @type {Lookup<Rehearsal>} */
const rehearsals = new Lookup();

/** Whether sheets are in view, or there is a camera that has never seen the table. */
export function isRehearsing() {
  const { camera, round, demo } = live.state;
  if (round || demo || camera.health === "failed") return false;
  const isLooking = camera.few_cards || camera.health === "photos";
  return (
    Boolean(camera.uncut) || (isLooking && !(camera.corners || camera.unverified_corners || camera.rings))
  );
}

export function rehearsalView() {
  const answer = latest();
  const result = answer?.result;
  const isJudging = live.state.camera.uncut && (!answer || answer.judging);
  const tone = result && (result.verdict === "works" ? "good" : "warning");
  return h(
    "section.card.rehearsal",
    { class: tone },
    h("h3", {}, t("Rehearse before you cut")),
    result
      ? verdictView(result)
      : isJudging
        ? h("p", { role: "status" }, t("Reading the sheets…"))
        : invitationView(),
  );
}

/** The sheets and the table's size, drawn on the camera's picture. @param {Point} size */
export function rehearsalLayers([width]) {
  const result = latest()?.result;
  if (!result) return null;
  return [
    h("polygon.would-be", { points: result.table.join(" ") }),
    result.sheets.map(({ outline, read, printed, is_weak }) => {
      const [x, y] = [0, 1].map((axis) => outline.reduce((sum, at) => sum + at[axis], 0) / outline.length);
      return h(
        "g.tried",
        { class: is_weak && "weak" },
        h("polygon", { points: outline.join(" ") }),
        h("text", { transform: `translate(${x} ${y}) scale(${width / 1000})` }, `${read}/${printed}`),
      );
    }),
  ];
}

function latest() {
  const { uncut, opening, photo_number } = live.state.camera;
  if (!uncut || !isRehearsing()) return null;
  return rehearsals.read(`${opening} ${photo_number}`, live.now_s, () => get("rehearsal"));
}

function invitationView() {
  return [
    h(
      "p",
      {},
      t(
        "Lay the uncut sheets flat on the table, any way round: the card sheet near the middle, and the marker sheets where the camera sees worst, as in the far corner and the darkest part.",
      ),
    ),
    h(
      "p.detail",
      {},
      live.state.photo
        ? t("Then take a photo of the whole table.")
        : t("If nothing happens, the card sheet cannot be made out; check the light and the focus."),
      " ",
      t("Cut already? Go on to the next step."),
    ),
  ];
}

/** @param {Verdict} result */
function verdictView({ verdict, headline, change, facts, sheets }) {
  return [
    h("p", { role: "status" }, icon(verdict === "works" ? "check" : "warning"), " ", h("b", {}, headline)),
    change && h("p", {}, change),
    facts.map((text) => h("p.detail", {}, text)),
    sheets.length > 0 &&
      h(
        "p.detail",
        {},
        t(
          "A marker sheet with no outline is not read at all, so that part of the table will not work. The dashed line shows only the table's size.",
        ),
      ),
  ];
}
