// The recordings in the data folder, folded away. With none, nothing shows.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, Lookup, refresh } from "../core/live.js";
import { confirmDone } from "../core/screen.js";
import { language, t } from "../core/words.js";
import { askFirst } from "../parts/ask_first.js";
import { hintView } from "../parts/blocks.js";
import { button } from "../parts/controls.js";
import { choose } from "./source.js";

const LOOK_EVERY_S = 3;
/** @type {Lookup<Recordings>} */
const lists = new Lookup();

export function recordingsView() {
  const running = live.state.camera.recording;
  const key = [running, running && Math.floor(live.now_s / LOOK_EVERY_S)];
  const recordings = lists.read("recordings", key, () => get("recordings"))?.recordings ?? [];
  if (recordings.length === 0) return null;
  const size = sizeText(recordings.reduce((sum, each) => sum + each.size_bytes, 0));
  return h(
    "details",
    { key: "recordings", ontoggle: () => lists.forget() },
    h("summary", {}, t("Recordings ({size})", { size })),
    hintView(t("Tap one to play it in place of the camera.")),
    h("div.saved", {}, recordings.map(recordingView)),
  );
}

/** @param {Recording} recording */
function recordingView({ name, path, size_bytes, is_running }) {
  async function remove() {
    await post(`recordings/${encodeURIComponent(name)}/delete`);
    lists.forget();
    confirmDone(t("The recording {name} is deleted.", { name }));
    await refresh();
  }
  const label = `${name} · ${is_running ? t("being recorded") : sizeText(size_bytes)}`;
  const title = t("Delete {name}", { name });
  const askToRemove = () =>
    askFirst(title, t("This cannot be undone. The saved games stay as they are."), t("Delete"), remove);
  return [
    button(label, () => choose(path), { key: name, icon: "play", disabled: is_running }),
    button(title, askToRemove, { key: title, icon: "close", bare: true, disabled: is_running }),
  ];
}

/** @param {number} bytes */
function sizeText(bytes) {
  const [unit, amount] = bytes < 1e9 ? ["megabyte", Math.max(0.1, bytes / 1e6)] : ["gigabyte", bytes / 1e9];
  return amount.toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}
