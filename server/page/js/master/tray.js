// What comes and goes by itself. It has a place of its own, so it never pushes the panel's buttons about.

import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, moment } from "../core/live.js";
import { t, tn } from "../core/words.js";
import { newGameButtons, rescueButton } from "../dialogs/games.js";
import { cardView, warningView } from "../parts/cards.js";
import { button, buttonRow } from "../parts/controls.js";
import { cameraStep } from "../setup/camera.js";
import { presentStep } from "../setup/guide.js";
import { isRehearsing } from "../setup/rehearsal.js";
import { remediesView } from "../setup/webcam.js";
import { legendView } from "../table/overlay.js";
import { attention, showsTab } from "./attention.js";
import { hands } from "./panel.js";
import { photoView } from "./photo.js";

/** @param {boolean} withNotices whether the rules' own hints are wanted just now. Questions always are. */
export function trayView(withNotices) {
  const { fault, to_rescue, camera, question, notices, panel } = live.state;
  return h(
    "aside.tray",
    { "aria-label": t("Notices") },
    photoView(),
    to_rescue ? rescueView(to_rescue) : fault && warningView(fault),
    camera.fault && !isToldByTheRehearsal() && warningView(camera.fault),
    attention.warnedAt === moment() && panel.warning && warningView(panel.warning),
    remediesView(),
    question && cardView(question, hands),
    seatRequestView(),
    attention.placing && h("p.card.hint", {}, t("Tap the table where it should stand.")),
    notices
      .filter((card) => withNotices || card.about.length)
      .map((card) => cardView(card, { ...hands, unasked: true })),
    resumedView(),
    demoView(),
  );
}

/** The sheets are meant to be uncut while the rehearsal is open. */
function isToldByTheRehearsal() {
  return isRehearsing() && presentStep() === cameraStep;
}

/** @param {string} name */
function rescueView(name) {
  return h(
    "section.card.warning",
    { role: "alert" },
    h("h3", {}, t("Your last game is damaged")),
    h("p", {}, t("All that came before the damage can be played on as a new game. Its file stays as it is.")),
    rescueButton(name),
  );
}

/** One phone at a time, however many are asking. */
function seatRequestView() {
  const { asking } = live.state.reports;
  if (!asking) return null;
  const { id, title, detail, more } = asking;
  const reply = (/** @type {boolean} */ yes) => () => ask("seats/answer", { request: id, yes });
  const behind = more > 0 && tn("{count} more phone is waiting.", "{count} more phones are waiting.", more);
  return h(
    "section.card.question",
    { key: id },
    h(
      "div.heading",
      {},
      h(
        "div.title",
        {},
        h("h3", {}, title),
        [detail, behind].map((text) => text && h("p.detail", {}, text)),
      ),
      buttonRow(
        button(t("Let them in"), reply(true), { icon: "check", unasked: true }),
        button(t("Turn them away"), reply(false), { icon: "close", unasked: true }),
      ),
    ),
  );
}

function resumedView() {
  const { resumed, question, demo, ending } = live.state;
  if (!resumed || question || demo || ending) return null;
  return h(
    "section.card.hint",
    {},
    h("p", {}, t("This is your saved game, just as you left it.")),
    buttonRow(newGameButtons({ unasked: true })),
  );
}

function demoView() {
  const { demo, round, phase } = live.state;
  if (!demo || round > 1 || !["setup", "heroes_move"].includes(phase)) return null;
  return h(
    "section.card.hint",
    {},
    h(
      "p",
      {},
      t(
        "This demo plays by itself: its players move models under a simulated camera, and the game follows. Each arrow shows where a zombie will go. Tap a zombie to see why.",
      ),
    ),
    !showsTab("horde") && legendView(),
  );
}
