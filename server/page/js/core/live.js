// Keeps this page's copy of the game, and of the table's picture, fresh.

import { get, tablePicture } from "./api.js";
import { Refusal } from "./refusal.js";
import { change, redraw } from "./screen.js";
import { sleep } from "./timing.js";

const PULSE_MS = 150;
const STALE_AFTER_MS = 3000;
/** Another reload would cancel the first, on a slow network. */
const TIME_TO_RELOAD_MS = 10_000;
const FREE_OLD_PICTURE_AFTER_MS = 2000;

export const live = {
  /** @type {State} */
  state: /** @type {any} */ (null),
  /** The straightened table's address, or "" with no camera. */
  picture: "",
  /** The server's clock, in whole seconds. */
  now_s: 0,
  /** How far a recording has played. */
  position_s: 0,
  stale: false,
};

let silenceTimer = 0;
let pictureVersion = "";
let fetchingPicture = false;
let asked = 0;
let answered = 0;

/** Starts polling the server, and resolves once there is a state to show. */
export async function follow() {
  noteASignOfLife();
  while (!live.state) await beat();
  void (async () => {
    for (;;) await beat();
  })();
}

/** Names the present phase of the present game. */
export function moment() {
  const { game, round, phase, ending } = live.state;
  return [game, round, phase, Boolean(ending)].join();
}

export async function refresh() {
  const number = ++asked;
  const state = await get("state");
  if (number < answered) return;
  answered = number;
  change(live, { state });
}

async function beat() {
  try {
    const pulse = await get("pulse");
    if (pulse.version !== live.state?.version) await refresh();
    void fetchPicture(pulse.picture ?? "");
    noteASignOfLife();
    const now_s = Math.floor(pulse.now_s);
    if (now_s !== live.now_s) change(live, { now_s, position_s: pulse.position_s ?? 0 });
  } catch (error) {
    // The next beat tries again, and the page says meanwhile that it is stale.
    if (error instanceof Refusal && error.code === "no_code") await askForTheCode();
  }
  await sleep(PULSE_MS);
}

/** The page is stale whenever the server has been silent for too long since this was called. */
function noteASignOfLife() {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(() => change(live, { stale: true }), STALE_AFTER_MS);
  if (live.stale) change(live, { stale: false });
}

/** The table's code has been changed. Without it, this same address gives the page that asks for it. */
function askForTheCode() {
  location.reload();
  return sleep(TIME_TO_RELOAD_MS);
}

/**
 * Fetches the table's picture, if it has changed. The old one stays until the new one is decoded, so nothing
 * flickers.
 * @param {string} version
 */
async function fetchPicture(version) {
  if (version === pictureVersion || fetchingPicture || document.hidden) return;
  fetchingPicture = true;
  try {
    const blob = version && (await tablePicture());
    const image = new Image();
    if (blob && blob.size) {
      image.src = URL.createObjectURL(blob);
      await image.decode();
    }
    const old = live.picture;
    setTimeout(() => URL.revokeObjectURL(old), FREE_OLD_PICTURE_AFTER_MS);
    live.picture = image.src;
    pictureVersion = version;
    redraw();
  } catch {
    // The next beat tries again.
  } finally {
    fetchingPicture = false;
  }
}

/**
 * Something that a view asks the server for. It is fetched again whenever its `key` changes,
 * one request at a time, and the last answer stays in view meanwhile.
 * @template T
 */
export class Lookup {
  /** @type {T | null} */
  #value = null;
  #subject = "";
  #key = "";
  #busy = false;

  /**
   * The latest answer, or null while there is none.
   * @param {string} subject a new one drops the old answer at once
   * @param {unknown} key
   * @param {() => Promise<T>} ask
   */
  read(subject, key, ask) {
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#key = "";
      this.#value = null;
    }
    if (!this.#busy && this.#key !== `${subject} ${key}`) {
      this.#key = `${subject} ${key}`;
      this.#busy = true;
      void ask()
        .catch(() => null)
        .then((value) => {
          if (subject === this.#subject) this.#value = value;
          this.#busy = false;
          redraw();
        });
    }
    return this.#value;
  }

  forget() {
    this.#key = "";
    redraw();
  }
}
