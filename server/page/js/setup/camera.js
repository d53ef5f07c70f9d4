// Choosing the camera, by what the game master has, and seeing that its picture is good enough.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { openSharing } from "../dialogs/sharing.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow } from "../parts/controls.js";
import { checkupView, reportView } from "./checkup.js";
import { frameView } from "./frame.js";
import { demoButton } from "./kit.js";
import { chosen } from "./means.js";
import { phoneView } from "./phone.js";
import { goTo } from "./progress.js";
import { recordingsView } from "./recordings.js";
import { isRehearsing, rehearsalLayers, rehearsalView } from "./rehearsal.js";
import { ringGesture, ringsView } from "./rings.js";
import { sketchView } from "./sketch.js";
import { choose, inUseView, otherSourcesView } from "./source.js";
import { webcamView } from "./webcam.js";

/** @type {import("./progress.js").Step} */
export const cameraStep = { name: () => t("Camera"), panel: panelView, stage: stageView };

function stageView() {
  const { frame_size, health } = live.state.camera;
  if (frame_size) return frameView(frame_size, ringGesture(), rehearsalLayers(frame_size));
  return health === "photos" ? undefined : sketchView();
}

function panelView() {
  const { camera, demo } = live.state;
  const way = chosen.way ?? (camera.health === "photos" ? "photos" : null);
  return [
    h("h2", {}, t("Choose the camera")),
    !demo && [
      hintView(t("What do you have?")),
      waysView(way),
      isRehearsing() && [rehearsalView(), camera.frame_size && reportView()],
      way === "webcam" && webcamView(),
      way === "phone" && phoneView(),
      way === "photos" && photosView(),
    ],
    camera.name && camera.health !== "photos" && inUseView(camera),
    !isRehearsing() && checkupView(),
    !demo && [ringsView(), otherSourcesView(), recordingsView(), buttonRow(demoButton())],
  ];
}

/** @param {string | null} way */
function waysView(way) {
  /** @param {string} name @param {string} label @param {string} icon @param {() => unknown} [then] */
  const wayButton = (name, label, icon, then) =>
    button(
      label,
      () => {
        chosen.way = name;
        then?.();
      },
      { icon, pressed: way === name },
    );
  return h(
    "div.ways",
    {},
    wayButton("webcam", t("A webcam"), "camera"),
    wayButton("phone", t("A phone on a stand"), "phone"),
    wayButton("photos", t("Photos by hand"), "zoom", () => choose("photos:")),
    wayButton("nothing", t("No camera"), "move", () => choose(null).then(() => goTo("table"))),
  );
}

function photosView() {
  return h(
    "section.card",
    {},
    h(
      "p",
      {},
      t(
        "Leave the four cards on the table. Hold the phone high, from any side, with the whole table in the picture. A round needs two photos at most.",
      ),
    ),
    h(
      "p.detail",
      {},
      t("To send them straight from your phone, share the game and scan the game master's key."),
    ),
    buttonRow(button(t("TV and phones"), openSharing, { icon: "phone" })),
  );
}
