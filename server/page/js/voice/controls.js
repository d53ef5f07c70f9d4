// The voice's button, and the line in which its words are written. The address keeps the choice: /tv?speak.

import { h } from "../core/dom.js";
import { setInAddress } from "../core/preferences.js";
import { t } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { Reader } from "./reader.js";

const MEANS_OFF = ["0", "false", "no", "off"];

/** @type {Reader | null} */
let reader = null;
/** @type {() => string | undefined} */
let onlyZombie = () => undefined;

/** @param {typeof onlyZombie} [next] names the next zombie, for a game master who moves them alone */
export function offerTheVoice(next = onlyZombie) {
  onlyZombie = next;
  // These come after the button's own click, which must still see that a tap was needed.
  for (const tap of ["click", "keyup"]) addEventListener(tap, () => reader?.tapped());
  // An engine speaks on when its page has gone.
  addEventListener("pagehide", () => reader?.stop());
  addEventListener("pageshow", ({ persisted }) => persisted && reader && switchOn());
  const asked = new URLSearchParams(location.search).get("speak");
  if (asked !== null && !MEANS_OFF.includes(asked)) switchOn();
}

export function voiceButton() {
  return button(t("Voice"), toggle, { icon: reader ? "voice" : "silent", pressed: Boolean(reader) });
}

/** The caption has a row of its own in the panel, so it covers nothing. */
export function captionView() {
  if (!reader) return null;
  const { trouble, caption } = reader;
  return h(
    "div.spoken",
    { class: trouble && "troubled" },
    icon(trouble ? "warning" : "voice"),
    h(
      "div",
      {},
      h("p", { role: "status" }, trouble && troubleText(trouble)),
      (!trouble || trouble === "failed") && h("p", {}, caption || (!trouble && t("The voice is on."))),
    ),
  );
}

/** @param {NonNullable<Reader["trouble"]>} trouble */
function troubleText(trouble) {
  return {
    needs_a_tap: t("The voice needs a tap: touch this page, or press OK or any key."),
    no_voice: t(
      "This device has no English voice of its own; add one in its speech settings and restart the browser.",
    ),
    failed: t("The browser could not speak; check the sound, or try another browser."),
  }[trouble];
}

function switchOn() {
  reader = new Reader(onlyZombie);
  reader.tapped();
  reader.step();
}

function toggle() {
  if (reader?.trouble === "needs_a_tap") return; // this is the tap that was asked for
  if (reader) {
    reader.stop();
    reader = null;
  } else switchOn();
  setInAddress("speak", reader ? "" : null);
}
