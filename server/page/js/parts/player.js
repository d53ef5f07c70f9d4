// The fields of a player's form, on the game master's page and on the player's own phone.

import { changesIn, copyOf } from "../core/copy.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { buttonRow, numberField, textField, tickField } from "./controls.js";
import { ruleFields } from "./profile.js";
import { profilePicker } from "./profile_picker.js";

const LONGEST_NOTE = 120;

/** @typedef {{ player: Player, note: string, template: Profile, query: string }} Draft */

/** @param {Seat | null} seat null for a new player @param {Choices} offered @returns {Draft} */
export function draftOf(seat, offered) {
  /** @type {Player} */
  const player = copyOf(
    seat?.player ?? { name: "", profile: offered.plain_profile, round_base: false, brought_zombie: false },
  );
  const template = offered.profiles.find(
    ({ army, name }) => army === player.profile.army && name === player.profile.name,
  );
  return { player, note: seat?.note ?? "", template: template ?? offered.plain_profile, query: "" };
}

/**
 * What a form has changed, so that saving it reverts nobody else's changes.
 * @param {Seat} seat
 * @param {Draft} draft
 */
export function changesTo(seat, { player, note }) {
  return {
    id: seat.id,
    player: /** @type {Player} */ (changesIn(seat.player, player)),
    note: note === seat.note ? null : note,
  };
}

/**
 * The name, and the profile to start from.
 * @param {Draft} draft
 * @param {Choices} offered
 * @param {Child} [between]
 */
export function identityFields(draft, offered, between) {
  return [
    h("div.fields", {}, textField(t("Name"), draft.player, "name"), between),
    profilePicker(draft, offered),
  ];
}

/** @param {Draft} draft */
export function noteField(draft) {
  const props = { maxlength: LONGEST_NOTE, placeholder: t("Whatever the profile can't say") };
  return h("div.fields", {}, textField(t("Note"), draft, "note", props));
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
