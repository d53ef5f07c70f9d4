// The last step: everybody on the table.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t, tn } from "../core/words.js";
import { openClock } from "../dialogs/clock.js";
import { openForecast } from "../dialogs/forecast.js";
import { openRules } from "../dialogs/rules.js";
import { openSharing } from "../dialogs/sharing.js";
import { boardView } from "../master/board.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow, lineForm, numberField } from "../parts/controls.js";

/** Heroes deploy within this many inches of the centre, and zombies of an edge. */
const ZONE = 6;
/** @type {Props} */
const horde = {};

/** @type {import("./progress.js").Step} */
export const deployStep = {
  name: () => t("Deploy"),
  panel: panelView,
  stage: () => boardView(zonesView()),
  showsNotices: true,
};

function panelView() {
  const { models, round, camera, evening, panel, options } = live.state;
  const zombies = models.filter(({ side }) => side === "zombie").length;
  const usual = evening.proposed_horde;
  const deploy = () =>
    send({ do: "deploy_horde", count: horde.count === "" ? usual : (horde.count ?? usual) });
  return [
    h("h2", {}, t("Deploy")),
    !round && eveningsView(),
    !round &&
      hintView(
        panel.hint,
        " ",
        usual > 0 && tn("About {count} zombie makes a game.", "About {count} zombies make a game.", usual),
      ),
    h(
      "p.tally",
      {},
      [
        tn("{count} hero", "{count} heroes", models.length - zombies),
        tn("{count} zombie", "{count} zombies", zombies),
      ].join(" · "),
    ),
    !round &&
      camera.health === "off" &&
      lineForm(
        deploy,
        t("Spread them round the edge"),
        numberField(t("Zombies"), horde, "count", { placeholder: usual }),
      ),
    buttonRow(
      options.just_the_horde
        ? camera.health === "off" && button(t("Add a hero"), addHero, { icon: "plus" })
        : button(t("How many zombies?"), openForecast, { icon: "turns" }),
      button(t("Clock"), openClock, { icon: "clock" }),
      button(t("House rules"), openRules, { icon: "dice" }),
      button(t("TV and phones"), openSharing, { icon: "phone" }),
    ),
  ];
}

function eveningsView() {
  const choices = live.state.evening.ready.map(({ name, title, line, chosen }) =>
    h(
      "button",
      { type: "button", onclick: () => send({ do: "choose_evening", name }), "aria-pressed": chosen },
      h("b", {}, title),
      h("small", {}, line),
    ),
  );
  return h("div.kinds.evenings", {}, choices);
}

function addHero() {
  return send({ do: "enlist", player: /** @type {Player} */ ({}) });
}

function zonesView() {
  const { width, depth } = live.state.layout;
  const inner = {
    x: ZONE,
    y: ZONE - depth,
    width: Math.max(0, width - 2 * ZONE),
    height: Math.max(0, depth - 2 * ZONE),
  };
  return [h("circle.zone", { cx: width / 2, cy: -depth / 2, r: ZONE }), h("rect.zone", inner)];
}
