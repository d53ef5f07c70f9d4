// The first step: print the kit.

import { address } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import {
  button,
  buttonRow,
  choiceField,
  fieldRow,
  languageButton,
  link,
  tickField,
} from "../parts/controls.js";
import { goTo } from "./progress.js";

const MOST_HEROES = 16;
const MOST_ZOMBIES = 80;
const kit = { heroes: 10, zombies: 30, squares: false };

/** @type {import("./progress.js").Step} */
export const kitStep = { name: () => t("Kit"), panel: panelView, stage: () => welcomeView(cameraButton()) };

export function demoButton() {
  return button(t("Watch the demo"), () => ask("demo", { wish: "enter" }).then(() => goTo(null)), {
    icon: "play",
  });
}

function panelView() {
  /** @param {number} most @returns {[number, string][]} */
  const upTo = (most) => Array.from({ length: most + 1 }, (_, count) => [count, String(count)]);
  const pdf = address("kit.pdf", { ...kit, squares: String(kit.squares) });
  return [
    h("h2", {}, t("Print the kit")),
    hintView(
      t(
        "A paper marker goes under each model, and a card in each corner of the table. Print at 100%, in colour, on one side of matte A4 or Letter paper.",
      ),
    ),
    fieldRow(
      choiceField(t("Hero markers"), kit, "heroes", upTo(MOST_HEROES)),
      choiceField(t("Zombie markers"), kit, "zombies", upTo(MOST_ZOMBIES)),
    ),
    hintView(
      t("Three zombie markers a player make a horde of two each, and a spare for each hero who turns."),
    ),
    tickField(t("Squares, for a guillotine"), kit, "squares"),
    buttonRow(link(t("Get the PDF"), pdf, "save", { class: "primary" })),
    h("p", {}, t("Do not cut it yet: the next step tries the whole sheets under your camera.")),
    hintView(t("Printed already, or playing without a camera? Go on to the next step.")),
  ];
}

function cameraButton() {
  return button(t("Choose a camera or a file"), () => goTo("camera"), { icon: "camera" });
}

/** @param {Child} [onward] a button that leads on */
export function welcomeView(onward) {
  return h(
    "section.welcome",
    {},
    h("img", { src: "/page/moon.svg", alt: "" }),
    h("h2", {}, "Geheimnisnacht"),
    h("p", {}, t("A webcam over the table tells you where every zombie goes, and why.")),
    buttonRow(demoButton(), onward, languageButton()),
  );
}
