// Any other source: a stream's address, or a recording, and the controls of the one in use.

import { upload } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, refresh } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { titledCard } from "../parts/blocks.js";
import {
  button,
  buttonRow,
  filePicker,
  lineForm,
  sliderField,
  textField,
  tickField,
} from "../parts/controls.js";
import { timeText } from "../parts/standing.js";
import { goTo } from "./progress.js";

const typed = { source: "" };

/** @param {string | null} source */
export function choose(source) {
  goTo("camera");
  return ask("camera", { source });
}

export function otherSourcesView() {
  /** @param {File} file */
  function open(file) {
    goTo("camera");
    return attempt(() => upload("footage", file).finally(refresh));
  }
  return [
    lineForm(
      () => choose(typed.source.trim()),
      t("Open"),
      textField(t("A stream's address, or a file's path"), typed, "source", { maxlength: 2000 }),
    ),
    buttonRow(filePicker(t("A picture or a video"), "image/*,video/*,.mkv", open)),
  ];
}

/** @param {Camera} camera */
export function inUseView({ name, kind, label, frame_size, video, recording }) {
  const wish = { on: Boolean(recording) };
  return titledCard(
    name,
    h("p.detail", {}, [label, frame_size?.join("×")].filter(Boolean).join(" · ")),
    video && playbackView(video),
    !video && kind !== "picture" && tickField(t("Record the game"), wish, "on", () => ask("recording", wish)),
    recording && h("p.detail", {}, recording),
  );
}

/** @param {Playback} video */
function playbackView({ speed, duration_s }) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    ask("playback", { speed, to_s: Number(target.value) });
  const [played, whole] = [live.position_s, duration_s ?? 0].map(Math.floor);
  return [
    duration_s && sliderField(`${timeText(played)} / ${timeText(whole)}`, played, whole, { onchange }),
    buttonRow(
      button(t("Pause"), () => ask("playback", { speed: 0 }), { icon: "pause", pressed: speed === 0 }),
      [1, 2, 4].map((each) =>
        button(`${each}×`, () => ask("playback", { speed: each }), { pressed: speed === each }),
      ),
    ),
  ];
}
