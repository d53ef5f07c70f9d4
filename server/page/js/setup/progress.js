// Which step of the set-up is open.

import { get } from "../core/api.js";
import { live, Lookup } from "../core/live.js";
import { change } from "../core/screen.js";
import { select } from "../master/attention.js";

/** @typedef {{ name: () => string, panel: () => Child, stage?: () => Child, onkey?: (event: KeyboardEvent) => void }} Step */

/** A step belongs to the game, begun or not, in which it was opened. */
export const progress = { step: /** @type {string | null} */ (null), game: "", begun: false };

/** @type {Lookup<Choices>} */
export const choicesLookup = new Lookup();

/** @param {string | null} step null goes back to the game */
export function goTo(step) {
  select(null);
  change(progress, { step, game: live.state.game, begun: live.state.round > 0 });
}

export function choices() {
  return choicesLookup.read("choices", live.state.game, () => get("choices"));
}
