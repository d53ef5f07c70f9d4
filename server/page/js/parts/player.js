// The fields of a player's form, on the game master's page and on the player's own phone.

import { copyOf } from "../core/copy.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { buttonRow, choiceField, numberField, textField, tickField } from "./controls.js";
import { ruleFields } from "./profile.js";

/** @typedef {{ player: Player, template: Profile }} Draft */

/** @param {Seat | null} seat null for a new player @param {Choices} offered @returns {Draft} */
export function draftOf(seat, offered) {
  /** @type {Player} */
  const player = copyOf(
    seat?.player ?? { name: "", profile: offered.plain_profile, round_base: false, brought_zombie: false },
  );
  const template = offered.profiles.find(
    ({ army, name }) => army === player.profile.army && name === player.profile.name,
  );
  return { player, template: template ?? offered.plain_profile };
}

/** The name, and the profile to start from. @param {Draft} draft @param {Choices} offered @param {Child} [between] */
export function identityFields(draft, offered, between) {
  /** @type {[Profile, string][]} */
  const templates = offered.profiles.map((each) => [each, profileName(each, ": ", offered)]);
  templates.unshift([offered.plain_profile, t("Typed in")]);
  return h(
    "div.fields",
    {},
    textField(t("Name"), draft.player, "name"),
    between,
    choiceField(
      t("Profile"),
      draft,
      "template",
      templates,
      () => (draft.player.profile = copyOf(draft.template)),
    ),
  );
}

/** @param {Player} player */
export function baseFields(player) {
  return h(
    "div.fields",
    {},
    numberField(t("Base, mm"), player.profile, "base_mm"),
    tickField(t("Round base"), player, "round_base"),
    tickField(t("Brought a zombie model"), player, "brought_zombie"),
  );
}

/** @param {Profile} profile @param {Choices} offered */
export function specialFields(profile, offered) {
  return h(
    "details",
    {},
    h("summary", {}, t("Army and special rules")),
    h("div.fields", {}, textField(t("Army"), profile, "army"), textField(t("Unit"), profile, "name")),
    buttonRow(
      tickField(t("Infantry"), profile, "infantry"),
      tickField(t("Has magic or a Mark of Chaos"), profile, "magic"),
    ),
    ruleFields(profile, offered),
  );
}

/**
 * Its army, in the reader's language if it is one of ours, and its name.
 * @param {Profile} profile @param {string} between @param {Choices | null} offered
 */
export function profileName({ army, name }, between, offered) {
  return [offered?.armies[army] ?? army, name].filter(Boolean).join(between);
}
