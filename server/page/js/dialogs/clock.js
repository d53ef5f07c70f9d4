// The clock: a length, or a time of day.

import { decide, send, stamp } from "../core/commands.js";
import { live } from "../core/live.js";
import { Refusal } from "../core/refusal.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow, lineForm, numberField, textField } from "../parts/controls.js";
import { closeIfAccepted, openDialog } from "../parts/dialog.js";
import { isTimed, secondsLeft } from "../parts/standing.js";

const MINUTE_MS = 60_000;
/** Nobody means to play until this time tomorrow, though an evening may run past midnight. */
const LONGEST_MINUTES = 12 * 60;

export function openClock() {
  const draft = { minutes: Math.round(secondsLeft() / 60), until: "" };
  const running = live.state.clock.since_s !== null;
  const setLength = () => closeIfAccepted(send({ do: "set_length", minutes: draft.minutes }));
  const setEnd = () =>
    closeIfAccepted(
      attempt(() => decide({ do: "set_clock", running: true, left_s: secondsUntil(draft.until) }, stamp())),
    );
  const switchOver = () => closeIfAccepted(send({ do: "set_clock", running: !running }));
  const doWithout = () => closeIfAccepted(send({ do: "clear_clock" }));
  const body = () => [
    !isTimed() && hintView(t("There is no time limit until you set one.")),
    lineForm(setLength, t("Set"), numberField(t("Minutes to play"), draft, "minutes")),
    lineForm(setEnd, t("Set"), textField(t("Or end at"), draft, "until", { type: "time", required: true })),
    buttonRow(
      live.state.round > 0 &&
        button(running ? t("Pause") : t("Start the clock"), switchOver, {
          icon: running ? "pause" : "play",
        }),
      live.state.options.just_the_horde &&
        isTimed() &&
        button(t("No time limit"), doWithout, { icon: "close" }),
    ),
  ];
  openDialog({ title: t("Clock"), body });
}

/**
 * How long it is until the clock on the wall next shows this time. It goes minute by minute, since on two
 * nights a year that clock repeats an hour or skips one.
 * @param {string} time as "15:00"
 */
function secondsUntil(time) {
  const [hours, minutes] = time.split(":").map(Number);
  const now = Date.now();
  for (let ahead = 1; ahead <= LONGEST_MINUTES; ahead++) {
    const then = new Date(now - (now % MINUTE_MS) + ahead * MINUTE_MS);
    if (then.getHours() === hours && then.getMinutes() === minutes) return (then.getTime() - now) / 1000;
  }
  throw new Refusal(t("That time has passed; choose a later one."), { field: "until" });
}
