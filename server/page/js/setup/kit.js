// The first step: print the kit.

import { address } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, buttonRow, choiceField, link } from "../parts/controls.js";
import { languageButton } from "../parts/standing.js";
import { goTo } from "./progress.js";

const kit = { heroes: 12, zombies: 48 };

/** @type {import("./progress.js").Step} */
export const kitStep = { name: () => t("Kit"), panel: panelView, stage: welcomeView };

export function demoButton() {
  return button(t("Watch the demo"), () => ask("demo", { wish: "enter" }).then(() => goTo(null)), {
    icon: "play",
  });
}

function panelView() {
  /** @param {number[]} counts @returns {[number, string][]} */
  const options = (counts) => counts.map((count) => [count, String(count)]);
  return [
    h("h2", {}, t("Print the kit")),
    h(
      "p.hint",
      {},
      t(
        "A paper marker goes under each model, and a card in each corner of the table. Print at 100%, in colour, on matte paper.",
      ),
    ),
    h(
      "div.fields",
      {},
      choiceField(t("Hero markers"), kit, "heroes", options([4, 8, 12, 16])),
      choiceField(t("Zombie markers"), kit, "zombies", options([16, 32, 48, 64, 80])),
    ),
    buttonRow(link(t("Get the PDF"), address("kit.pdf", kit), "save", { class: "primary" })),
    h("p.hint", {}, t("Printed already, or playing without a camera? Go on to the next step.")),
  ];
}

function welcomeView() {
  return h(
    "section.welcome",
    {},
    h("img", { src: "/page/moon.svg", alt: "" }),
    h("h2", {}, "Geheimnisnacht"),
    h("p", {}, t("A webcam over the table tells you where every zombie goes, and why.")),
    buttonRow(
      demoButton(),
      button(t("Choose a camera or a file"), () => goTo("camera"), { icon: "camera" }),
      languageButton(),
    ),
  );
}
