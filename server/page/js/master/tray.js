// What comes and goes by itself. It has a place of its own, so it never pushes the panel's buttons about.

import { h } from "../core/dom.js";
import { live, moment } from "../core/live.js";
import { t } from "../core/words.js";
import { newGameButtons, rescueButton } from "../dialogs/games.js";
import { cardView, warningView } from "../parts/cards.js";
import { buttonRow } from "../parts/controls.js";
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
    camera.fault && warningView(camera.fault),
    attention.warnedAt === moment() && panel.warning && warningView(panel.warning),
    remediesView(),
    question && cardView(question, hands),
    attention.placing && h("p.card.hint", {}, t("Tap the table where it should stand.")),
    notices
      .filter((card) => withNotices || card.about.length)
      .map((card) => cardView(card, { ...hands, unasked: true })),
    resumedView(),
    demoView(),
  );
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
