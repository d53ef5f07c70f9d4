// The fields of a player's form, on the game master's page and on the player's own phone.

import { changesIn, copyOf } from "../core/copy.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { foldedView } from "./blocks.js";
import { buttonRow, fieldRow, numberField, textField, tickField } from "./controls.js";
import { characteristicFields, kitFields, ruleFields } from "./profile.js";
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
 * The whole form. Just the horde needs no profile, so there that is folded away.
 * @param {Draft} draft
 * @param {Choices} offered
 * @param {Child} [besideName]
 */
export function playerFields(draft, offered, besideName) {
  const { player } = draft;
  const rest = [
    profilePicker(draft, offered),
    characteristicFields(player.profile),
    kitFields(player.profile, offered),
    baseFields(player),
    noteField(draft),
    specialFields(player.profile, offered),
  ];
  return [
    fieldRow(textField(t("Name"), player, "name", { autofocus: !player.name }), besideName),
    live.state.options.just_the_horde ? foldedView(t("Profile, base and note, if you like"), rest) : rest,
    tickField(t("Brought a zombie model"), player, "brought_zombie"),
  ];
}

/** @param {Draft} draft */
function noteField(draft) {
  const props = { maxlength: LONGEST_NOTE, placeholder: t("Whatever the profile can't say") };
  return fieldRow(textField(t("Note"), draft, "note", props));
}

/** @param {Player} player */
function baseFields(player) {
  return fieldRow(
    numberField(t("Base, mm"), player.profile, "base_mm"),
    tickField(t("Round base"), player, "round_base"),
  );
}

/** @param {Profile} profile @param {Choices} offered */
function specialFields(profile, offered) {
  return foldedView(
    t("Army and special rules"),
    fieldRow(textField(t("Army"), profile, "army"), textField(t("Unit"), profile, "name")),
    buttonRow(
      tickField(t("Infantry"), profile, "infantry"),
      tickField(t("Has magic or a Mark of Chaos"), profile, "magic"),
    ),
    ruleFields(profile, offered),
  );
}
