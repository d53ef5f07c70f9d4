// Buttons and fields.

import { h } from "../core/dom.js";
import { redraw, takeFieldFault } from "../core/screen.js";
import { isResting, rest, wasPointing } from "../core/taps.js";
import { language, numberText, switchLanguage, typedNumber } from "../core/words.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Looks
 * @property {string | null} [icon]
 * @property {boolean | null} [pressed]
 * @property {boolean} [bare] only the icon shows
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] a double tap presses it twice
 * @property {number | null} [count] shown after the label, in a place that is kept for it
 * @property {string} [meaning] it rests for a moment when this changes
 * @property {boolean} [unasked] it rests for a moment when it appears
 * @property {string} [class]
 * @property {unknown} [key]
 */

/**
 * Forms with typing that has not been sent, and how to send it.
 * @type {Map<Element, () => Promise<boolean>>}
 */
const unsent = new Map();

/** @param {string} label @param {() => unknown} act @param {Looks} [looks] */
export function button(label, act, looks = {}) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (isResting(/** @type {Element} */ (event.currentTarget))) return;
    act();
    redraw();
  }
  const { key, meaning, disabled, count } = looks;
  const name = looks.bare ? label : null;
  const props = {
    type: "button",
    key,
    meaning,
    disabled,
    onclick,
    mounted: looks.unasked ? rest : null,
    updated: rest,
    class: [looks.class, looks.bare && "bare"],
    title: name,
    "aria-label": name,
    "aria-pressed": looks.pressed,
    "data-repeats": looks.repeats,
  };
  return h(
    "button",
    props,
    icon(looks.icon),
    !looks.bare && label,
    typeof count === "number" && h("b.counter", {}, count),
  );
}

export function languageButton() {
  return button(language === "pl" ? "English" : "Polski", switchLanguage);
}

/** @param {string} label @param {string} href @param {string} iconName @param {Props} [props] */
export function link(label, href, iconName, props = {}) {
  return h("a.button", { href, ...props }, icon(iconName), label);
}

/**
 * @param {string} label @param {string} accept @param {(file: File) => unknown} take
 * @param {{ icon?: string, capture?: string }} [looks] with `capture`, a phone opens that camera
 */
export function filePicker(label, accept, take, looks = {}) {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    if (target.files?.[0]) await take(target.files[0]);
    target.value = "";
  }
  const input = h("input.unseen", { type: "file", accept, capture: looks.capture, onchange });
  return h("label.button", {}, icon(looks.icon ?? "open"), label, input);
}

/** @param {...Child} children */
export function buttonRow(...children) {
  return h("div.buttons", {}, children);
}

/** @param {...Child} fields */
export function fieldRow(...fields) {
  return h("div.fields", {}, fields);
}

/**
 * A labelled text box. Like every field, it edits `draft[key]` in place.
 * @param {string} label @param {Props} draft @param {string} key @param {Props} [props]
 */
export function textField(label, draft, key, props = {}) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => (draft[key] = target.value);
  return field(
    label,
    key,
    h("input", { type: "text", maxlength: 40, value: draft[key] ?? "", oninput, ...props }),
  );
}

/** @param {string} label @param {Props} draft @param {string} key @param {Props} [props] */
export function numberField(label, draft, key, props = {}) {
  const value = typeof draft[key] === "number" ? numberText(draft[key]) : (draft[key] ?? "");
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    (draft[key] = typedNumber(target.value));
  return field(
    label,
    key,
    h("input.number", { type: "text", inputmode: "decimal", value, oninput, ...props }),
  );
}

/**
 * @param {string} label
 * @param {Props} draft
 * @param {string} key
 * @param {[unknown, string][]} options
 * @param {() => unknown} [then]
 */
export function choiceField(label, draft, key, options, then) {
  /** @param {{ target: HTMLSelectElement }} event */
  function onchange({ target }) {
    draft[key] = options[target.selectedIndex][0];
    freeTheSpaceBar(target);
    then?.();
    redraw();
  }
  const value = String(options.findIndex(([option]) => option === draft[key]));
  return field(
    label,
    key,
    h(
      "select",
      { value, onchange },
      options.map(([, text], index) => h("option", { value: String(index) }, text)),
    ),
  );
}

/** @param {string} label @param {Props} draft @param {string} key @param {() => unknown} [then] */
export function tickField(label, draft, key, then) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    draft[key] = target.checked;
    freeTheSpaceBar(target);
    then?.();
    redraw();
  }
  return h("label.tick", {}, h("input", { type: "checkbox", checked: Boolean(draft[key]), onchange }), label);
}

/**
 * A labelled slider, in whole steps from 0.
 * @param {string} label @param {number} value @param {number} max @param {Props} handlers
 */
export function sliderField(label, value, max, handlers) {
  return field(label, "", h("input", { type: "range", min: 0, max, value: String(value), ...handlers }));
}

/** @param {() => Promise<boolean>} submit tells whether it was accepted @param {...Child} children */
export function form(submit, ...children) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    void sendForm(/** @type {Element} */ (event.currentTarget), submit);
  }
  /** @param {Event} event */
  function oninput(event) {
    const element = /** @type {Element} */ (event.currentTarget);
    if (!element.closest("dialog")) unsent.set(element, submit);
  }
  return h("form", { onsubmit, oninput }, children);
}

/**
 * A form on one line, with its button after its fields.
 * @param {() => Promise<boolean>} submit @param {string} label @param {...Child} fields
 */
export function lineForm(submit, label, ...fields) {
  return form(submit, fieldRow(fields, submitButton(label)));
}

/**
 * Sends what has been typed into a step's forms, before the step is left.
 * @returns {Promise<boolean>} whether all was accepted
 */
export async function sendTypedForms() {
  for (const [element, submit] of unsent) {
    if (!(await sendForm(element, submit))) return false;
  }
  return true;
}

/** @param {Element} element @param {() => Promise<boolean>} submit */
async function sendForm(element, submit) {
  // A form that has been drawn afresh since, after a look at another tab, edits the same draft.
  for (const other of unsent.keys()) if (other === element || !other.isConnected) unsent.delete(other);
  const accepted = await submit();
  if (!accepted && element.isConnected && !element.closest("dialog")) unsent.set(element, submit);
  return accepted;
}

/** @param {string} label */
export function submitButton(label) {
  return h("button.primary", { type: "submit" }, icon("check"), label);
}

/**
 * Takes the focus off a tapped control, which would keep the space bar from the large button. One that was
 * reached by keyboard keeps it.
 * @param {HTMLElement} control
 */
function freeTheSpaceBar(control) {
  if (wasPointing() && !control.closest("dialog")) control.blur();
}

/**
 * A control with its label, and beside it what is wrong with its value.
 * @param {string} label
 * @param {string} key
 * @param {Tag} control
 */
function field(label, key, control) {
  const fault = takeFieldFault(key, label);
  return [
    h("label.field", { class: fault && "faulty" }, h("span", {}, label), control),
    fault && h("p.fault", { role: "alert" }, fault),
  ];
}
