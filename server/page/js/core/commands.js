// The game master's decisions, sent one at a time, each with the number of the last that this page saw.

import { post } from "./api.js";
import { live, refresh } from "./live.js";
import { attempt } from "./screen.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let seen = { game: "", decision: 0 };

/** @param {Command} command @returns {Promise<boolean>} whether it was accepted */
export function send(command) {
  return attempt(() => decide("commands", { command }));
}

/** @param {"undo" | "redo"} kind @param {number} [steps] */
export function step(kind, steps = 1) {
  return attempt(() => decide("steps", { kind, steps }));
}

/**
 * For what is no decision, but changes the state.
 * @template {keyof Routes["post"]} Path
 * @param {Path} path @param {Routes["post"][Path]["body"]} [body]
 */
export function ask(path, body) {
  return attempt(() => post(path, body).finally(refresh));
}

/**
 * Quick taps follow on from each other, but never from another page's.
 * @param {"commands" | "steps"} path
 * @param {Omit<SendCommand, "game" | "decision"> | Omit<Steps, "game" | "decision">} body
 * @returns {Promise<Decided>}
 */
export function decide(path, body) {
  if (!waiting++) seen = { game: live.state.game, decision: live.state.decision };
  const sent = queue.then(async () => {
    try {
      const answer = await post(path, { ...seen, ...body });
      seen.decision = answer.decision;
      return answer;
    } finally {
      await refresh().catch(() => null);
      waiting--;
    }
  });
  queue = sent.catch(() => null);
  return sent;
}
