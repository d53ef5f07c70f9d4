// Which step of the set-up is open.

import { get } from "../core/api.js";
import { live, Lookup } from "../core/live.js";
import { recall, remember } from "../core/memory.js";
import { openTab } from "../master/attention.js";

/**
 * @typedef {object} Step
 * @property {() => string} name
 * @property {() => Child} panel
 * @property {() => Child} [stage]
 * @property {(event: KeyboardEvent) => void} [onkey]
 * @property {() => Promise<boolean>} [finish] sends what is half done, before the step is left
 * @property {boolean} [showsNotices]
 */

/** A step belongs to the game, begun or not, in which it was opened. It outlives a reload. */
export const progress = recall("progress", {
  step: /** @type {string | null} */ (null),
  game: "",
  begun: false,
});

/** @type {Lookup<Choices>} */
export const choicesLookup = new Lookup();

/** @param {string | null} step null goes back to the game */
export function goTo(step) {
  openTab("now");
  stayAt(step);
}

/** @param {string | null} step */
export function stayAt(step) {
  Object.assign(progress, { step, game: live.state.game, begun: live.state.round > 0 });
  remember("progress", progress);
}

export function choices() {
  return choicesLookup.read("choices", live.state.game, () => get("choices"));
}
