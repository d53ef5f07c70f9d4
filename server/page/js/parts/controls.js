// Buttons and fields.

import { h } from "../core/dom.js";
import { redraw } from "../core/screen.js";
import { numberText, typedNumber } from "../core/words.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {{ icon?: string | null, pressed?: boolean | null, bare?: boolean, disabled?: boolean, class?: string }} [looks]
 *   a `bare` button shows only its icon
 */
export function button(label, act, looks = {}) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    // After a tap the space bar should move the game on, and not press this again.
    if (event.detail) /** @type {HTMLElement} */ (event.currentTarget).blur();
    act();
    redraw();
  }
  const name = looks.bare ? label : null;
  const props = { type: "button", onclick, disabled: looks.disabled, class: looks.class, title: name };
  return h(
    "button",
    { ...props, "aria-pressed": looks.pressed, "aria-label": name },
    icon(looks.icon),
    !looks.bare && label,
  );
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

/**
 * Fields edit `draft[key]` in place.
 * @param {string} label @param {Props} draft @param {string} key @param {Props} [props]
 */
export function textField(label, draft, key, props = {}) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => (draft[key] = target.value);
  return field(
    label,
    h("input", { type: "text", maxlength: 40, value: draft[key] ?? "", oninput, ...props }),
  );
}

/** @param {string} label @param {Props} draft @param {string} key @param {Props} [props] */
export function numberField(label, draft, key, props = {}) {
  const value = typeof draft[key] === "number" ? numberText(draft[key]) : (draft[key] ?? "");
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    (draft[key] = typedNumber(target.value));
  return field(label, h("input.number", { type: "text", inputmode: "decimal", value, oninput, ...props }));
}

/** @param {string} label @param {Props} draft @param {string} key @param {[unknown, string][]} options @param {() => unknown} [then] */
export function choiceField(label, draft, key, options, then) {
  /** @param {{ target: HTMLSelectElement }} event */
  function onchange({ target }) {
    draft[key] = options[target.selectedIndex][0];
    then?.();
    redraw();
  }
  const value = String(options.findIndex(([option]) => option === draft[key]));
  return field(
    label,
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
    then?.();
    redraw();
  }
  return h("label.tick", {}, h("input", { type: "checkbox", checked: Boolean(draft[key]), onchange }), label);
}

/** @param {() => unknown} submit @param {...Child} children */
export function form(submit, ...children) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }
  return h("form", { onsubmit }, children);
}

/** @param {string} label */
export function submitButton(label) {
  return h("button.primary", { type: "submit" }, icon("check"), label);
}

/** @param {string} label @param {Tag} control */
function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}
