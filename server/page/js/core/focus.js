// Keeps the keyboard's place when a redraw takes away the control that had the focus.

import { wasPointing, wasTyping } from "./taps.js";

const CONTROLS = "button, a, input, select, summary";

/**
 * A control that a dialog or its own disabling took the focus from, and what holds the focus for it.
 * @type {{ control: HTMLElement, keeper: Element } | null}
 */
let lent = null;
/** A click leaves the focus on a button too, but nobody is keeping their place by it. */
let wasReachedByKeys = false;
addEventListener("focusin", () => (wasReachedByKeys = !wasPointing()));

/** @param {() => void} draw */
export function keepingFocus(draw) {
  const before = /** @type {HTMLElement} */ (document.activeElement);
  if (!wasTyping() || !wasReachedByKeys || before === document.body) {
    lent = null;
    return draw();
  }
  const places = placesOf(before);
  const wasKeeping = before === lent?.keeper || before.closest("dialog");
  draw();
  const dialog = document.querySelector("dialog[open]");
  if (dialog && !before.closest("dialog")) lent = { control: before, keeper: dialog };
  else if (!wasKeeping) lent = null;
  else if (!dialog && lent && take(lent.control)) return;

  const now = document.activeElement;
  if ((now !== document.body && !now?.matches(":disabled")) || take(before)) return;
  const keeper = standIns(before, places).find(hold);
  if (keeper && before.isConnected && !dialog) lent = { control: before, keeper };
}

/** An element's parents from the nearest outwards, and which child leads to it. @param {Element} element */
function placesOf(element) {
  const places = [];
  for (let child = element; child.parentElement; child = child.parentElement)
    places.push({ parent: child.parentElement, index: [...child.parentElement.children].indexOf(child) });
  return places;
}

/**
 * What may have the focus instead, the best first. None is another button, which the next Enter would press.
 * @param {HTMLElement} lost
 * @param {ReturnType<typeof placesOf>} places
 */
function standIns(lost, places) {
  const { parent, index } = places.find((place) => place.parent.isConnected) ?? places[0];
  const successor = parent.children[index];
  const twins = [...(successor?.querySelectorAll("button") ?? [])].filter(
    (each) => nameOf(each) === nameOf(lost),
  );
  const near = [twins.length === 1 && twins[0], !successor?.matches(CONTROLS) && successor, parent];
  const all = [...(parent.matches(".frame") ? [] : near), document.querySelector(".scroll")];
  return /** @type {HTMLElement[]} */ (all.filter(Boolean));
}

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("aria-label") ?? control.textContent;
}

/** Gives the focus to any element, without making it a stop for Tab. @param {HTMLElement} element */
function hold(element) {
  if (!element.matches(`${CONTROLS}, [tabindex]`)) element.tabIndex = -1;
  return take(element);
}

/** @param {HTMLElement} element @returns {boolean} whether it could have the focus */
function take(element) {
  element.focus({ preventScroll: true });
  return element === document.activeElement && !element.matches(":disabled");
}
