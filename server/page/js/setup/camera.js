// Choosing the camera, a stream or a recording, and seeing that its picture is good enough.

import { address, get, upload } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup, refresh } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import {
  button,
  buttonRow,
  filePicker,
  form,
  submitButton,
  textField,
  tickField,
} from "../parts/controls.js";
import { timeText } from "../parts/standing.js";
import { checkupView } from "./checkup.js";
import { frameView } from "./frame.js";
import { ringGesture, ringsView } from "./rings.js";
import { demoButton } from "./kit.js";
import { goTo } from "./progress.js";
import { sketchView } from "./sketch.js";

const typed = { source: "" };
/** @type {Lookup<{ cameras: { spec: string, name: string }[] }>} */
const cameras = new Lookup();

/** @type {import("./progress.js").Step} */
export const cameraStep = { name: () => t("Camera"), panel: panelView, stage: stageView };

function stageView() {
  const { frame_size } = live.state.camera;
  return frame_size ? frameView(frame_size, ringGesture()) : sketchView();
}

function panelView() {
  const { camera, demo } = live.state;
  return [
    h("h2", {}, t("Choose the camera")),
    camera.name && inUseView(camera),
    checkupView(),
    !demo && [
      ringsView(),
      camerasView(),
      form(
        () => choose(typed.source.trim()),
        h(
          "div.fields",
          {},
          textField(t("A stream's address, or a file's path"), typed, "source", { maxlength: 2000 }),
          submitButton(t("Open")),
        ),
      ),
      buttonRow(
        filePicker(
          t("A picture or a video"),
          "image/*,video/*,.mkv",
          (file) => (goTo("camera"), attempt(() => upload("footage", file).finally(refresh))),
        ),
        button(t("No camera"), () => choose(null).then(() => goTo("table"))),
        demoButton(),
      ),
    ],
  ];
}

/** @param {string | null} source */
function choose(source) {
  goTo("camera");
  return ask("camera", { source });
}

function camerasView() {
  const found = cameras.read("cameras", "", () => get("cameras"))?.cameras;
  const choices = found?.map(({ spec, name }) =>
    h(
      "button.camera",
      { type: "button", onclick: () => choose(spec) },
      h("img", { src: address(`cameras/${spec}.jpg`), alt: "" }),
      name,
    ),
  );
  return h(
    "section.card",
    {},
    h(
      "div.heading",
      {},
      h("h3", {}, t("Cameras")),
      button(t("Look again"), () => cameras.forget(), { icon: "turn" }),
    ),
    found?.length === 0 ? h("p.detail", {}, t("None is plugged in.")) : buttonRow(choices),
  );
}

/** @param {Camera} camera */
function inUseView({ name, label, frame_size, video, recording }) {
  const wish = { on: Boolean(recording) };
  return h(
    "section.card",
    {},
    h("h3", {}, name),
    h("p.detail", {}, [label, frame_size?.join("×")].filter(Boolean).join(" · ")),
    video ? playbackView(video) : tickField(t("Record the game"), wish, "on", () => ask("recording", wish)),
    recording && h("p.detail", {}, recording),
  );
}

/** @param {NonNullable<Camera["video"]>} video */
function playbackView({ speed, duration_s }) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    ask("playback", { speed, to_s: Number(target.value) });
  const slider = {
    type: "range",
    min: 0,
    max: Math.floor(duration_s ?? 0),
    value: String(Math.floor(live.position_s)),
    onchange,
  };
  return [
    duration_s &&
      h(
        "label.field",
        {},
        h("span", {}, `${timeText(live.position_s)} / ${timeText(duration_s)}`),
        h("input", slider),
      ),
    buttonRow(
      button(t("Pause"), () => ask("playback", { speed: 0 }), { icon: "pause", pressed: speed === 0 }),
      [1, 2, 4].map((each) =>
        button(`${each}×`, () => ask("playback", { speed: each }), { pressed: speed === each }),
      ),
    ),
  ];
}
