// Sends frames, each once the last has been used, until it is stopped or the game chooses another camera.

import { address } from "../core/api.js";
import { keepScreenOn, stayAwake } from "../core/awake.js";
import { recall, remember } from "../core/memory.js";
import { setInAddress } from "../core/preferences.js";
import { change } from "../core/screen.js";
import { withTimeout } from "../core/timing.js";
import { t } from "../core/words.js";
import { closeLens, lensHasEnded, listLenses, openLens, takeFrame } from "./lens.js";
import { Pace } from "./pace.js";

const RETRY_MS = 1000;
const FIRST_FRAME_RETRY_MS = 100;
const LOOK_EVERY_MS = 125;
const GIVE_UP_AFTER_MS = 15_000;
const REFUSALS = [400, 403, 409];

export const sender = {
  running: false,
  lens: recall("lens", ""),
  /** @type {[string, string][]} */
  lenses: [],
  awake: true,
  /** What the game makes of the picture, or else what is wrong. */
  verdict: { fits: false, text: "", corners: /** @type {Point[] | null} */ (null) },
};

const code = new URLSearchParams(location.search).get("code") ?? "";
const ticker = new Worker(new URL("./ticker.js", import.meta.url));
/** Each start makes a new one, and an older loop ends when it sees that. */
let run = {};

export async function start() {
  run = {};
  const ours = run;
  remember("started", Date.now());
  change(sender, { running: true, verdict: trouble(t("Opening the camera")) });
  try {
    // A camera that was remembered may have been unplugged since.
    const lens = await openLens(sender.lens).catch(() => (run === ours ? openLens("") : ""));
    if (run !== ours) return;
    remember("lens", lens);
    change(sender, { lens, lenses: await listLenses() });
    void keepAwake();
    await sendFrames(ours, deviceName(lens));
  } catch (error) {
    if (run === ours) stop(/** @type {Error} */ (error).message);
  }
}

export function stop(why = "") {
  run = {};
  closeLens();
  // A forgotten tab that is reloaded must not take over from the camera that was chosen since.
  setInAddress("start", null);
  change(sender, { running: false, verdict: trouble(why) });
}

addEventListener("storage", ({ key }) => {
  if (key === "started" && sender.running) stop(t("The camera has been started in another tab."));
});
keepScreenOn(() => sender.running && keepAwake());

/** @param {object} ours @param {string} device */
async function sendFrames(ours, device) {
  const pace = new Pace();
  let begin = true;
  while (run === ours) {
    // Only the same camera: another may be the one that faces the game master.
    if (lensHasEnded())
      await openLens(sender.lens).catch((error) => change(sender, { verdict: trouble(error.message) }));
    if (!pace.wantsAFrame(sender.verdict.corners)) {
      await pause(LOOK_EVERY_MS);
      continue;
    }
    const jpeg = lensHasEnded() ? null : takeFrame();
    const verdict = jpeg && (await post(jpeg, { device, code, begin: String(begin) }));
    if (run !== ours) return;
    if (verdict) begin = false;
    if (jpeg)
      change(sender, { verdict: verdict ?? trouble(t("The program does not answer. Trying again…")) });
    if (!verdict) await pause(begin && !jpeg ? FIRST_FRAME_RETRY_MS : RETRY_MS);
  }
}

/**
 * Sends a frame, and gives the verdict on it, or null if the program is out of reach. A refusal is thrown.
 * @param {BodyInit} body
 * @param {Record<string, string>} query
 */
function post(body, query) {
  return withTimeout(GIVE_UP_AFTER_MS, async (signal) => {
    const options = { method: "POST", body, signal };
    const response = await fetch(address("camera/frame", query), options).catch(() => null);
    const content = await response?.json().catch(() => null);
    if (response && content && REFUSALS.includes(response.status)) throw new Error(content.error);
    return response?.ok ? content : null;
  });
}

async function keepAwake() {
  if (!document.hidden) change(sender, { awake: await stayAwake() });
}

/**
 * A name for this camera of this device. It is the same from day to day, so that it keeps its calibration.
 * @param {string} lens
 */
function deviceName(lens) {
  /** @type {Record<string, string>} */
  const names = recall("devices", {});
  const label = sender.lenses.find(([id]) => id === lens)?.[1] || lens;
  names[label] ??= crypto.getRandomValues(new Uint32Array(2)).join("x");
  remember("devices", names);
  return names[label];
}

/** @param {number} ms */
function pause(ms) {
  ticker.postMessage(ms);
  return new Promise((resolve) => ticker.addEventListener("message", resolve, { once: true }));
}

/** @param {string} text */
function trouble(text) {
  return { fits: false, text, corners: null };
}
