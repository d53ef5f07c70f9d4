// The rules in force, each marked as the sheet's or our reading.

import { send } from "../core/commands.js";
import { changesIn, copyOf } from "../core/copy.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import {
  button,
  buttonRow,
  fieldRow,
  form,
  numberField,
  submitButton,
  tickField,
} from "../parts/controls.js";
import { closeIfAccepted, openDialog } from "../parts/dialog.js";
import { characteristicFields } from "../parts/profile.js";

export function openRules() {
  const before = live.state;
  const { house_rules, zombie, scenario, options } = copyOf(before);
  const sendChanges = () =>
    send({ do: "change_rules", ...changesIn(before, { house_rules, zombie, scenario, options }) });
  const save = () => closeIfAccepted(sendChanges());
  const saveWithTheUsualZombie = () =>
    closeIfAccepted(sendChanges().then((isSaved) => isSaved && send({ do: "usual_zombie" })));
  /** @param {Child} field @param {string} source */
  const rule = (field, source) => h("div.rule", {}, field, h("small", {}, source));
  const body = () =>
    form(
      save,
      rule(numberField(t("Hearing, inches"), house_rules, "hearing"), t("The sheet says 8.")),
      rule(numberField(t("A zombie's move, inches"), house_rules, "zombie_move"), t("The army book says 4.")),
      rule(
        tickField(t("Zombies prefer a hero they see to a nearer one they hear"), house_rules, "sight_first"),
        t("Our reading: on."),
      ),
      rule(tickField(t("Zombies see all round"), house_rules, "all_round_sight"), t("The rule book: off.")),
      rule(
        tickField(
          t("A downed zombie dies outright when wounded in close combat"),
          house_rules,
          "finish_downed_zombies",
        ),
        t("Our reading: on."),
      ),
      rule(tickField(t("Heroes test Fear against zombies"), house_rules, "fear"), t("The rule book: on.")),
      rule(
        tickField(t("A turned player keeps the hero's profile"), house_rules, "keep_profile"),
        t("Our reading: off."),
      ),
      h("h3", {}, t("A longer evening")),
      rule(
        numberField(t("Zombies in each round's wave"), scenario, "wave"),
        t("With both at 0, no waves come."),
      ),
      rule(numberField(t("Top the horde up to"), scenario, "top_up_to"), t("No wave goes beyond it.")),
      rule(numberField(t("The last round with a wave"), scenario, "last_wave"), t("0: they never stop.")),
      rule(numberField(t("New heroes for a player who is out"), scenario, "comebacks"), t("The sheet: 0.")),
      rule(
        tickField(t("Every turned player steers their zombie"), scenario, "all_steer"),
        t("The sheet: off."),
      ),
      rule(tickField(t("Break a tie for the most kills"), scenario, "tie_break"), t("Our reading: off.")),
      h("h3", {}, t("The zombies' profile")),
      characteristicFields(zombie, ["move"]),
      fieldRow(numberField(t("Base, mm"), zombie, "base_mm")),
      buttonRow(button(t("Back to the usual zombie"), saveWithTheUsualZombie)),
      h("h3", {}, t("At the table")),
      rule(numberField(t("Near enough to a ghost, inches"), options, "near_enough"), t("Usually 1.5.")),
      tickField(t("Just the horde"), options, "just_the_horde"),
      buttonRow(submitButton(t("Save"))),
    );
  openDialog({ title: t("House rules"), body });
}
