// The clock: a length, or a time of day.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { button, buttonRow, form, numberField, submitButton, textField } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { secondsLeft } from "../parts/standing.js";

const DAY_S = 24 * 60 * 60;

export function openClock() {
  const draft = { minutes: Math.round(secondsLeft() / 60), until: "" };
  const running = live.state.clock.since_s !== null;
  /** @param {{ running: boolean, left_s?: number }} clock */
  const set = async (clock) => (await send({ do: "set_clock", ...clock })) && closeDialog();
  const setLength = () =>
    set({ left_s: draft.minutes * 60 || draft.minutes, running: running && live.state.round > 0 });
  const body = () => [
    form(
      setLength,
      h("div.fields", {}, numberField(t("Minutes to play"), draft, "minutes"), submitButton(t("Set"))),
    ),
    form(
      () => set({ left_s: secondsUntil(draft.until), running: true }),
      h(
        "div.fields",
        {},
        textField(t("Or end at"), draft, "until", { type: "time", required: true }),
        submitButton(t("Set")),
      ),
    ),
    live.state.round > 0 &&
      buttonRow(
        button(running ? t("Pause") : t("Start the clock"), () => set({ running: !running }), {
          icon: running ? "pause" : "play",
        }),
      ),
  ];
  openDialog({ title: t("Clock"), body });
}

/** The next time that the clock on the wall shows this. @param {string} time as "15:00" */
function secondsUntil(time) {
  const [hours, minutes] = time.split(":").map(Number);
  return ((new Date().setHours(hours, minutes, 0, 0) - Date.now()) / 1000 + DAY_S) % DAY_S;
}
