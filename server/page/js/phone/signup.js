// Signing up with name, unit and kit. A latecomer's goes to the game master first.

import { get } from "../core/api.js";
import { ask, report } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { announce, change } from "../core/screen.js";
import { t } from "../core/words.js";
import { button, buttonRow, form, submitButton } from "../parts/controls.js";
import { changesTo, draftOf, playerFields } from "../parts/player.js";
import { choose } from "./seat.js";

/** @type {Lookup<Choices>} */
const choices = new Lookup();
const sheet = {
  /** The game and the hero that it is about. */
  subject: "",
  open: false,
  draft: /** @type {import("../parts/player.js").Draft | null} */ (null),
};

/** The game and round in which this phone last sent a new hero. */
let appliedIn = "";
const thisRound = () => `${live.state.game} ${live.state.round}`;

/** A hero is changed only in the set-up, but a new one may come at any time. @param {Seat | null} [seat] */
export function maySignUp(seat) {
  const { reports, phase, ending } = live.state;
  return reports.allowed && !ending && (!seat || phase === "setup");
}

/** Whether the hero joined in this round, so that its model may not be on the table yet. */
export function hasJustJoined() {
  return appliedIn === thisRound();
}

export function openSignUp() {
  choices.forget();
  change(sheet, { open: true, draft: null });
}

/**
 * The sign-up form, if it is open. It opens by itself for a hero with no name. It is no dialog, since older
 * iPhones have none.
 * @param {Seat | null} seat
 */
export function signUpView(seat) {
  if (!maySignUp(seat)) return null;
  const subject = `${live.state.game} ${seat?.id}`;
  if (subject !== sheet.subject)
    Object.assign(sheet, { subject, open: seat?.player.name === "", draft: null });
  if (!sheet.open) return null;
  const offered = choices.read("choices", "", () => get("seat/choices"));
  if (!offered) return null;
  const draft = (sheet.draft ??= draftOf(seat, offered));
  function cancel() {
    if (seat && !seat.player.name) choose(null);
    else sheet.open = false;
  }
  return form(
    () => save(seat, draft),
    h("h2", {}, seat ? t("Sign up on {marker}", { marker: seat.marker }) : t("A new hero")),
    playerFields(draft, offered),
    buttonRow(submitButton(t("Save")), button(t("Back"), cancel)),
  );
}

/** @param {Seat | null} seat @param {import("../parts/player.js").Draft} draft */
async function save(seat, draft) {
  const { player, note } = draft;
  if (!player.name.trim()) {
    announce(t("Your hero has no name yet; type yours first."));
    return false;
  }
  const accepted = await (seat
    ? report({ do: "change_player", ...changesTo(seat, draft) })
    : ask("seat/sign-up", { game: live.state.game, player, note }));
  if (accepted) {
    if (!seat) appliedIn = thisRound();
    change(sheet, { open: false });
    scrollTo(0, 0);
  }
  return accepted;
}
