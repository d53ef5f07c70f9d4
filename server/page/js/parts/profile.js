// The fields of a profile, for a player's hero and for the horde.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button, buttonRow, choiceField, fieldRow, numberField, tickField } from "./controls.js";

/** @param {Profile} draft @param {string[]} [without] */
export function characteristicFields(draft, without = []) {
  const names = {
    move: t("M"),
    weapon_skill: t("WS"),
    ballistic_skill: t("BS"),
    strength: t("S"),
    toughness: t("T"),
    wounds: t("W"),
    initiative: t("I"),
    attacks: t("A"),
    leadership: t("Ld"),
  };
  return h(
    "div.characteristics",
    {},
    Object.entries(names).map(([key, name]) => !without.includes(key) && numberField(name, draft, key)),
  );
}

/** @param {Profile} draft @param {Choices} choices */
export function kitFields(draft, { weapons, missiles, armours }) {
  return fieldRow(
    choiceField(t("Weapon"), draft, "weapon", Object.entries(weapons)),
    choiceField(t("Missile weapon"), draft, "missile", orNone(Object.entries(missiles))),
    choiceField(t("Armour"), draft, "armour", orNone(Object.entries(armours))),
    tickField(t("shield"), draft, "shield"),
  );
}

/** @param {Profile} draft @param {Choices} choices */
export function ruleFields(draft, { rules }) {
  const saves = orNone([6, 5, 4, 3, 2].map((needs) => [needs, `${needs}+`]));
  /** @param {Rule} rule */
  const toggle = (rule) =>
    (draft.rules = draft.rules.includes(rule)
      ? draft.rules.filter((other) => other !== rule)
      : [...draft.rules, rule]);
  return [
    fieldRow(
      choiceField(t("Ward save"), draft, "ward", saves),
      choiceField(t("Scaly skin"), draft, "scaly_skin", saves),
    ),
    buttonRow(
      /** @type {[Rule, string][]} */ (Object.entries(rules)).map(([rule, name]) =>
        button(name, () => toggle(rule), { pressed: draft.rules.includes(rule) }),
      ),
    ),
  ];
}

/**
 * A profile's army, in the reader's language if it is one of ours, and its name.
 * @param {Profile} profile @param {string} between @param {Choices | null} offered
 */
export function profileName({ army, name }, between, offered) {
  return [offered?.armies[army] ?? army, name].filter(Boolean).join(between);
}

/** @param {[unknown, string][]} options @returns {[unknown, string][]} */
function orNone(options) {
  return [[null, t("none")], ...options];
}
