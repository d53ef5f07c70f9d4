// The page that makes this device's camera the game's.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { show } from "../core/screen.js";
import { learn, t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow, choiceField } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { frameSize, showFramesOn } from "./lens.js";
import { sender, start, stop } from "./sender.js";

void get("words").then((words) => {
  learn(words);
  show(pageView);
  if (new URLSearchParams(location.search).has("start")) void start();
});

function pageView() {
  const { running, verdict, lenses, awake } = sender;
  return h(
    "main.sender",
    {},
    h("h1", {}, t("This device is the camera")),
    verdict.text &&
      h(
        "p.card",
        { class: verdict.fits ? "good" : "warning", role: "status" },
        icon(verdict.fits ? "check" : "warning"),
        verdict.text,
      ),
    running ? viewfinderView() : button(t("Start the camera"), start, { icon: "camera", class: "primary" }),
    hintView(t("Fix it where it sees the whole table, plug it in, and leave this page open.")),
    running && !awake && hintView(t("This browser cannot keep the screen on; switch its screen lock off.")),
    running && lenses.length > 1 && choiceField(t("Camera"), sender, "lens", lenses, start),
    running && buttonRow(button(t("Stop"), () => stop(), { icon: "pause" })),
  );
}

function viewfinderView() {
  const { corners } = sender.verdict;
  return h(
    "div.viewfinder",
    { role: "img", "aria-label": t("What the camera sees") },
    h("canvas", { mounted: showFramesOn }),
    corners &&
      h("svg", { viewBox: `0 0 ${frameSize().join(" ")}` }, h("polygon", { points: corners.join(" ") })),
  );
}
