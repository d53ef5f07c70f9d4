// Tells a tap from a drag, for mouse, finger and pen alike.

import { redraw } from "../core/screen.js";
import { isSecondTap } from "../core/taps.js";

export const DRAG_AFTER_PX = 6;
/** With Shift held, an arrow key makes this many fine steps at once. */
const SHIFT_STEPS = 10;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, 1], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowLeft: [-1, 0] };

/**
 * A `pointerdown` handler for something inside a drawing's `.plane` group, whose y is flipped.
 * @param {Gesture} gesture
 */
export function gestureHandler(gesture) {
  return (/** @type {PointerEvent} */ down) => {
    const plane = /** @type {SVGGraphicsElement | null} */ (
      /** @type {Element} */ (down.currentTarget).closest(".plane")
    );
    if (down.button || !down.isPrimary || !plane) return;
    down.stopPropagation();
    // A field saves what was typed as it loses the focus, which a finger would take only after its tap.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const from = locate(plane, down);
    let dragging = false;

    /** @param {PointerEvent} event */
    const move = (event) => {
      dragging ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_AFTER_PX;
      if (dragging) gesture.drag?.(locate(plane, event), from);
      redraw();
    };
    /** @param {PointerEvent} event */
    const lift = (event) => {
      stopListening();
      if (dragging && gesture.drop) gesture.drop(locate(plane, event), from);
      else if (!isSecondTap()) gesture.tap?.(from);
      redraw();
    };
    const cancel = () => {
      stopListening();
      if (dragging) gesture.drop?.(from, from);
    };
    function stopListening() {
      removeEventListener("pointermove", move);
      removeEventListener("pointerup", lift);
      removeEventListener("pointercancel", cancel);
    }
    addEventListener("pointermove", move);
    addEventListener("pointerup", lift);
    addEventListener("pointercancel", cancel);
  };
}

/**
 * The step that an arrow key means on a drawing turned by so many quarters.
 * @param {KeyboardEvent} event
 * @param {number} quarters
 * @returns {Point | null}
 */
export function arrowStep(event, quarters) {
  let step = ARROWS[event.key];
  if (!step) return null;
  event.preventDefault();
  for (let turn = 0; turn < quarters; turn++) step = [-step[1], step[0]];
  return step;
}

/**
 * Where an arrow key takes a point of a picture, whose y runs down.
 * @param {KeyboardEvent} event @param {number[]} from @param {number} length of a fine step
 * @returns {Point | null}
 */
export function pictureStep(event, [x, y], length) {
  const step = arrowStep(event, 0);
  const by = event.shiftKey ? SHIFT_STEPS * length : length;
  return step && [x + by * step[0], y - by * step[1]];
}

/** @param {SVGGraphicsElement} plane @param {PointerEvent} event @returns {Point} */
function locate(plane, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    plane.getScreenCTM()?.inverse(),
  );
  return [x, -y];
}
