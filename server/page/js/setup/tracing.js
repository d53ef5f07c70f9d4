// The camera's part in the terrain step: it outlines pieces as they are put down on a mat that it knows.

import { post } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup, refresh } from "../core/live.js";
import { t, tn } from "../core/words.js";
import { askFirst } from "../parts/ask_first.js";
import { warningView } from "../parts/cards.js";
import { button, buttonRow } from "../parts/controls.js";
import { canTrace, chooseTheNewest } from "./drawing.js";
import { progress, stayAt } from "./progress.js";

/** @type {Lookup<Tracing>} */
const tracings = new Lookup();

export function tracingView() {
  const { game, round, demo } = live.state;
  const tracing = canTrace() && !demo && tracings.read(game, live.now_s, trace);
  if (!tracing || (round && !tracing.has_mat)) return null;
  return h("section.card.tracing", {}, tracing.has_mat ? followingView(tracing) : invitationView());
}

/** The server looks only when it is asked, so nothing is traced unless this step is open. */
async function trace() {
  const { game, piece_keys } = live.state;
  const { step } = progress;
  const tracing = await post("terrain/trace", { game });
  if (!tracing.has_mat) return tracing;
  const hasLeft = progress.step !== step || live.state.game !== game;
  if (!piece_keys.length && !hasLeft) stayAt("terrain"); // or the first piece would lead on to the next step
  await refresh();
  chooseTheNewest(piece_keys);
  return tracing;
}

function invitationView() {
  return [
    h(
      "p",
      {},
      live.state.photo
        ? t("Take a photo of the mat with only the cards on it, and the terrain will trace itself.")
        : t("Show the camera the mat with only the cards on it, and the terrain will trace itself."),
    ),
    buttonRow(button(t("This is the bare mat"), showTheMat, { icon: "camera" })),
  ];
}

/** @param {Tracing} tracing */
function followingView({ fault, unlisted, astray, photos }) {
  const { game, round, photo } = live.state;
  const advice = photo
    ? t("Take two or three photos of the terrain, from different sides. In use: {photos}.", { photos })
    : t("Put the pieces down, a little apart. Their outlines appear when your hands have left.");
  return [
    fault ? warningView(fault) : !round && h("p", { role: "status" }, advice),
    unlisted > 0 &&
      warningView(
        tn(
          "{count} piece on the table has no outline.",
          "{count} pieces on the table have no outline.",
          unlisted,
        ),
      ),
    astray.length > 0 &&
      warningView(
        t("The camera sees no piece that fits these outlines: {names}.", { names: astray.join(", ") }),
      ),
    buttonRow(
      button(t("Trace it all again"), () => askAndLook("terrain/trace", { game, afresh: true })),
      !round && button(t("Another bare mat"), askAboutTheMat, { icon: "camera" }),
    ),
  ];
}

function showTheMat() {
  return askAndLook("terrain/mat");
}

function askAboutTheMat() {
  askFirst(
    t("Another bare mat"),
    t("This replaces the remembered mat. Leave only the cards on the table, or the rest is taken for mat."),
    t("This is the bare mat"),
    showTheMat,
  );
}

/** @type {typeof ask} */
async function askAndLook(path, body) {
  const isDone = await ask(path, body);
  tracings.forget();
  return isDone;
}
