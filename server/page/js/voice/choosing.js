// What to say next. It knows no engine, clock or page.

/** An order is read once, and after a pause twice more. By then the table has its reasons. */
const MOST_READINGS = 3;
/** A hand over a marker hides its question for a moment. One that is gone for longer is asked afresh. */
const FORGET_AFTER_S = 15;

/** @typedef {Map<string, { times: number, isDue: boolean, goneAt_s: number | null }>} Said by each key */

/**
 * All that is worth saying, the most pressing first.
 * @param {Speech} speech
 * @param {number} since_s the conclusions up to this time came before anybody listened
 * @param {string} [only] the one zombie whose order is wanted
 * @returns {Sentence[]}
 */
export function worthSaying({ conclusions, turn, questions, orders }, since_s, only) {
  return [
    ...conclusions.filter(({ time_s }) => time_s > since_s),
    ...(turn ? [turn] : []),
    ...questions,
    ...orders.filter(({ id }) => !only || id === only),
  ];
}

/** @param {Sentence[]} sentences @param {Said} said */
export function nextSentence(sentences, said) {
  return sentences.find(({ key }) => said.get(key)?.isDue ?? true);
}

/** @param {Said} said @param {Sentence} sentence */
export function noteSaid(said, { key }) {
  said.set(key, { times: (said.get(key)?.times ?? 0) + 1, isDue: false, goneAt_s: null });
}

/** Makes the orders that are left due again. @param {Said} said @param {Speech} speech */
export function repeatOrders(said, { orders }) {
  for (const { key } of orders) {
    const order = said.get(key);
    if (order && order.times < MOST_READINGS) order.isDue = true;
  }
}

/**
 * Forgets what no longer holds, so that it is said again if it comes back, as after an undo.
 * @param {Said} said @param {Speech} before @param {Speech} speech
 */
export function forgetWhatIsOver(said, before, speech) {
  const holding = new Set(worthSaying(speech, 0).map(({ key }) => key));
  for (const [key, entry] of said) {
    const isLongGone = speech.now_s - (entry.goneAt_s ?? speech.now_s) > FORGET_AFTER_S;
    entry.goneAt_s = holding.has(key) ? null : (entry.goneAt_s ?? speech.now_s);
    if (isLongGone || (!holding.has(key) && speech.decision !== before.decision)) said.delete(key);
  }
}

/** Whether a zombie has landed between the two. @param {Speech} before @param {Speech} speech */
export function hasLanded(before, speech) {
  const isAnUndo = speech.can_redo && speech.decision !== before.decision;
  return !isAnUndo && speech.landed.some((id) => !before.landed.includes(id));
}
