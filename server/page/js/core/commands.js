// Decisions, sent in the order of their taps. Each says what the page showed when it was tapped.

import { post, Unanswered } from "./api.js";
import { live, refresh } from "./live.js";
import { attempt, confirmDone, onItsWay } from "./screen.js";

/** @typedef {{ game: string, seen: number }} Stamp */

/** Nobody reads a new line of the story, and reaches Undo, in less than this. */
const NOTICED_AFTER_MS = 700;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Stamp} */
let shown = { game: "", seen: 0 };
/** Where this page's own last decision left the game. @type {Stamp} */
let own = shown;
/** What has been on the screen for long enough to be read. @type {Stamp} */
let noticed = shown;

/**
 * Notes which decision is on the screen. A view calls this as it is drawn, since the state can be a moment
 * ahead of the screen.
 */
export function noteWhatIsShown() {
  const now = { game: live.state.game, seen: live.state.decision };
  if (now.game !== shown.game) noticed = now;
  else if (now.seen !== shown.seen)
    setTimeout(() => now.game === shown.game && (noticed = now), NOTICED_AFTER_MS);
  shown = now;
}

/** What the page shows now, for a command that is begun now and sent later. */
export function stamp() {
  return shown;
}

/** @param {Command} command @returns {Promise<boolean>} whether it was accepted */
export function send(command) {
  return attempt(() => decide(command, shown));
}

/** @param {Command} command @param {Stamp} given @param {number[]} [dice] */
export function decide(command, given, dice) {
  return inTurn(given.game, () => post("commands", { ...given, command, dice }));
}

/**
 * Sends a command from a player's own phone.
 * @param {Command} command
 * @returns {Promise<boolean>} whether it was accepted
 */
export function report(command) {
  const given = shown;
  return attempt(() => inTurn(given.game, () => post("seat/commands", { ...given, command })));
}

/**
 * Undoes or redoes. It follows on from this page's own taps, but takes back no decision that the page has not
 * shown, and nothing that a phone or the camera slipped in under the finger.
 * @param {"undo" | "redo"} kind
 * @param {number} [steps] if given, they are counted from the last that is shown
 */
export function step(kind, steps) {
  const { game, seen } = shown;
  const body = { game, kind, steps, noticed: steps ? null : noticed.seen };
  const decision = () => (own.game === game ? Math.max(seen, own.seen) : seen);
  return attempt(async () => {
    const { text } = await inTurn(game, () => post("steps", { ...body, decision: decision() }));
    if (text) confirmDone(text);
  });
}

/**
 * Posts what is no decision but changes the state, and then fetches the state.
 * @template {keyof Routes["post"]} Path
 * @param {Path} path @param {Routes["post"][Path]["body"]} [body]
 */
export function ask(path, body) {
  return attempt(() => onItsWay(post(path, body).finally(catchUp)));
}

/**
 * Sends a request once the earlier ones have been answered. If one of those never is, this is given up with
 * it, since it may build on that one.
 * @param {string} game
 * @param {() => Promise<Decided>} request
 */
function inTurn(game, request) {
  const answered = queue.then(async () => {
    const answer = await request();
    own = { game, seen: answer.decision };
    return answer;
  });
  /** @type {Promise<unknown>} */
  const turn = answered.catch((error) => {
    if (!(error instanceof Unanswered)) return;
    if (queue === turn) queue = Promise.resolve();
    else throw error;
  });
  queue = turn;
  return onItsWay(answered.finally(catchUp));
}

/** Fetches the state. If that fails, the tap has still been done, and the next pulse tries again. */
function catchUp() {
  return refresh().catch(() => null);
}
