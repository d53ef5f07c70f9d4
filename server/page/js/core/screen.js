// Redraws the page, at most once a frame, and shows what went wrong or was done.

import { draw, h } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { Refusal } from "./refusal.js";
import { t, tn } from "./words.js";

const TOAST_MS = 8000;
/** A tap that takes less than this seems to be done at once. */
const SLOW_MS = 300;

/**
 * Nothing is drawn before `show`, which is how guard.js knows that the page has not started.
 * @type {() => Tag}
 */
let view;
let afterDrawing = () => {};
let due = false;
let toast = "";
let toastIsCalm = false;
let toastTimer = 0;
/**
 * The last refusal, if it names a field. It stays beside that field until the next attempt.
 * @type {Refusal | null}
 */
let fieldFault = null;
let fieldIsDrawn = false;
/** The taps that have waited for their answers long enough to be noticed. */
const slowTaps = new Set();

/** @param {() => Tag} page @param {() => void} [drawn] runs after each drawing, before it is seen */
export function show(page, drawn = () => {}) {
  view = page;
  afterDrawing = drawn;
  redraw();
}

export function redraw() {
  if (due || !view) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    fieldIsDrawn = false;
    keepingFocus(() => draw(/** @type {Element} */ (document.getElementById("page")), [view()]));
    afterDrawing();
  });
}

/**
 * Changes a view's own state, and redraws.
 * @template {object} T
 * @param {T} state
 * @param {Partial<T>} changes
 */
export function change(state, changes) {
  Object.assign(state, changes);
  redraw();
}

/** @param {string} message */
export function announce(message) {
  toast = message;
  toastIsCalm = false;
  clearTimeout(toastTimer);
  if (message) toastTimer = setTimeout(() => announce(""), TOAST_MS);
  redraw();
}

/** Says that something has worked, where the page would not show it. @param {string} message */
export function confirmDone(message) {
  announce(message);
  toastIsCalm = true;
}

/**
 * Runs what may be refused, and shows the refusal.
 * @param {() => unknown} work
 * @returns {Promise<boolean>} whether it worked
 */
export async function attempt(work) {
  try {
    announce("");
    fieldFault = null;
    await work();
    return true;
  } catch (error) {
    fieldFault = error instanceof Refusal && error.field ? error : null;
    announce(fieldFault?.ofField.replace("{field}", t("That value")) ?? /** @type {Error} */ (error).message);
    return false;
  } finally {
    redraw();
  }
}

/**
 * Shows that a tap is on its way, if it is slow, so that nobody taps again.
 * @template T
 * @param {Promise<T>} tap
 */
export function onItsWay(tap) {
  const timer = setTimeout(() => {
    slowTaps.add(tap);
    redraw();
  }, SLOW_MS);
  return tap.finally(() => {
    clearTimeout(timer);
    if (slowTaps.delete(tap)) redraw();
  });
}

/**
 * What is wrong with this field, if anything. The toast then keeps quiet.
 * @param {string} key
 * @param {string} label
 */
export function takeFieldFault(key, label) {
  if (fieldFault?.field !== key) return null;
  fieldIsDrawn = true;
  return fieldFault.ofField.replace("{field}", t("“{label}”", { label }));
}

export function toastView() {
  if (fieldIsDrawn) toast = "";
  else fieldFault = null;
  const { size } = slowTaps;
  return [
    h("div.toast", { class: toastIsCalm && "calm", role: "alert", onclick: () => announce("") }, toast),
    h(
      "div.sending",
      { role: "status" },
      size > 0 && tn("{count} tap is on its way…", "{count} taps are on their way…", size),
    ),
  ];
}
