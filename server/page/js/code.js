// Asks a guest for the table's code. It brings its own keys, which a remote's arrows and OK can press.

import { get } from "./core/api.js";
import { h } from "./core/dom.js";
import { Refusal } from "./core/refusal.js";
import { change, show } from "./core/screen.js";
import { learn, t } from "./core/words.js";
import { hintView } from "./parts/blocks.js";
import { button, languageButton } from "./parts/controls.js";

const LETTERS = [..."BCDFGHJKLMNPQRSTVWXZ"];
const CODE_LENGTH = 6;
/** As in code.css. */
const KEYS_IN_A_ROW = 7;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -KEYS_IN_A_ROW, ArrowDown: KEYS_IN_A_ROW };

const entry = { typed: "", fault: "" };

void get("words").then((words) => {
  learn(words);
  if (new URLSearchParams(location.search).has("code"))
    entry.fault = t("The code in that link was not accepted; scan or type the present one.");
  addEventListener("keydown", onkey);
  show(pageView);
});

function pageView() {
  return h(
    "main.asking",
    {},
    h("img", { src: "/page/moon.svg", alt: "" }),
    h("h1", {}, t("The table's code")),
    hintView(t("Scan the QR code or type the letters. The game master has both in “TV and phones”.")),
    h("output.table-code", {}, entry.typed.padEnd(CODE_LENGTH, "·")),
    h(
      "div.letters",
      { mounted: () => moveFocus(0) },
      LETTERS.map((letter) => button(letter, () => type(letter))),
      button(t("Delete the last letter"), erase, { icon: "undo", bare: true }),
    ),
    h("p", { role: "alert" }, entry.fault),
    languageButton(),
  );
}

/** @param {KeyboardEvent} event */
function onkey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in STEPS) moveFocus(STEPS[event.key]);
  else if (event.key === "Backspace") erase();
  else if (LETTERS.includes(event.key.toUpperCase())) type(event.key.toUpperCase());
  else if (!event.repeat || event.key !== "Enter") return; // an OK that is held down counts once
  event.preventDefault();
}

/** @param {number} step */
function moveFocus(step) {
  const buttons = [...document.querySelectorAll("button")];
  const place = buttons.findIndex((each) => each === document.activeElement) + step;
  buttons[Math.max(0, Math.min(place, buttons.length - 1))].focus();
}

/** @param {string} letter */
function type(letter) {
  if (entry.typed.length === CODE_LENGTH) return;
  change(entry, { typed: entry.typed + letter, fault: "" });
  if (entry.typed.length === CODE_LENGTH) void join(entry.typed);
}

function erase() {
  change(entry, { typed: entry.typed.slice(0, -1) });
}

/** @param {string} code */
async function join(code) {
  try {
    await get("pulse", { code });
    await get("pulse"); // by the cookie alone
    location.reload();
  } catch (error) {
    const lostTheCookie = error instanceof Refusal && error.code === "no_code";
    const fault = lostTheCookie
      ? t("This browser has not kept the code's cookie; allow cookies, and try again.")
      : /** @type {Error} */ (error).message;
    change(entry, { typed: "", fault });
  }
}
