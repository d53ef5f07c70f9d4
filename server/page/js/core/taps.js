// Makes a tap count once, and mean what the finger was aiming at.

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;
/** Nobody aims again this quickly, so a second tap that slips onto the next button is still an echo. */
const TIME_TO_AIM_MS = 200;
const CONTROLS = "button, a, label, summary";
/** About how long a finger is on its way after the eye has chosen. */
const REST_MS = 700;

/** The last tap or Enter that counted. */
let last = { time: -Infinity, x: NaN, y: NaN, enter: false, target: /** @type {Element | null} */ (null) };
let isEcho = false;
/** The control that the last tap was on, and where it lay then. @type {{ control: Element, box: DOMRect } | null} */
let tapped = null;
/** @type {WeakMap<Element, number>} */
const restTimers = new WeakMap();

/**
 * Drops the second half of a double tap, whatever has come to lie under the finger since the first.
 * A button marked `data-repeats` takes both.
 */
export function ignoreDoubleTaps() {
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("keydown", noteKey, { capture: true });
}

/** Whether the tap in hand is such a second half. */
export function isSecondTap() {
  return isEcho;
}

/** Whether the last thing that the user did was with a finger or a mouse, and not a key. */
export function wasPointing() {
  return !Number.isNaN(last.x);
}

/** Whether the user has done anything yet, and the last of it was with a key. */
export function wasTyping() {
  return last.target !== null && !wasPointing();
}

/**
 * Keeps a button from being pressed for a moment, since it has just appeared or changed its meaning.
 * @param {Element} button
 */
export function rest(button, ms = REST_MS) {
  button.setAttribute("aria-disabled", "true");
  clearTimeout(restTimers.get(button));
  const after = (/** @type {number} */ delay, /** @type {() => void} */ then) =>
    restTimers.set(button, setTimeout(then, delay));
  // The time counts from the end of the drawing, which on a slow machine takes much of it.
  after(0, () => after(ms, () => button.removeAttribute("aria-disabled")));
}

/** @param {Element} button */
export function isResting(button) {
  return button.hasAttribute("aria-disabled");
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  const byPointer = event.detail > 0;
  if (byPointer && isEcho) swallow(event);
}

/** @param {PointerEvent} event */
function notePointer(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;
  const wasAimed = event.timeStamp - last.time > TIME_TO_AIM_MS && isNeighbour(control);
  isEcho = isNear && echoes(event) && !wasAimed;
  if (isEcho) return;
  remember(event, { x: event.clientX, y: event.clientY, enter: false });
  tapped = control && { control, box: control.getBoundingClientRect() };
}

/**
 * Whether a control lies beside the one that was last tapped, which has neither moved nor been covered.
 * @param {Element | null} control
 */
function isNeighbour(control) {
  if (!control || !tapped || control === tapped.control) return false;
  const { x, y, width, height } = tapped.box;
  return tapped.control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  const enter = event.key === "Enter";
  const target = /** @type {Element} */ (event.target);
  // The first Enter may have moved the focus itself, by closing what it pressed or by opening a dialog.
  const followsOn = target === last.target || !last.target?.isConnected || target.closest("dialog");
  if (enter && last.enter && followsOn && echoes(event)) swallow(event);
  else remember(event, { x: NaN, y: NaN, enter });
}

/** Whether it comes soon enough after the last to be the second half of a double tap. @param {Event} event */
function echoes(event) {
  const repeater = /** @type {Element} */ (event.target).closest("[data-repeats]");
  return event.timeStamp - last.time < DOUBLE_TAP_MS && !repeater?.contains(last.target);
}

/** @param {Event} event @param {{ x: number, y: number, enter: boolean }} how */
function remember(event, how) {
  last = { time: event.timeStamp, target: /** @type {Element} */ (event.target), ...how };
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
