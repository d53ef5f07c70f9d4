// The thin strip along the top, and the menu behind it.

import { ask, send, step } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { openClock } from "../dialogs/clock.js";
import { openGames } from "../dialogs/games.js";
import { openLog } from "../dialogs/log.js";
import { openProjector } from "../dialogs/projector.js";
import { openRules } from "../dialogs/rules.js";
import { openSharing } from "../dialogs/sharing.js";
import { button, buttonRow } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { clockIcon, isTimed, languageButton, secondsLeft, timeText, turnView } from "../parts/standing.js";
import { handoutLink } from "../setup/players.js";
import { goTo } from "../setup/progress.js";
import { turnViewButton } from "../table/map.js";

export function stripView() {
  const { camera, can_undo, can_redo, ending, question, shared, take_table } = live.state;
  const needsTheTable = ["uncalibrated", "lost"].includes(camera.health) && !camera.uncut;
  const ill = needsTheTable || ["failed", "dark"].includes(camera.health) || question;
  const cameraLooks = {
    icon: ill ? "warning" : "camera",
    class: ill ? "health ill" : `health ${camera.health}`,
  };
  return h(
    "header.strip",
    {},
    turnView(),
    buttonRow(
      demoButtons(),
      !ending && clockButton(),
      shared && button(t("Shared"), openSharing, { icon: "phone", class: "shared" }),
      button(camera.label, () => goTo(needsTheTable ? "table" : "camera"), cameraLooks),
      camera.health !== "off" &&
        button(t("Take the table as it is"), () => take_table?.command && send(take_table.command), {
          icon: "table",
          bare: true,
          disabled: !take_table,
        }),
      button(t("Undo"), () => step("undo"), { icon: "undo", bare: true, repeats: true, disabled: !can_undo }),
      button(t("Redo"), () => step("redo"), { icon: "redo", bare: true, repeats: true, disabled: !can_redo }),
      turnViewButton(),
      button(t("Menu"), openMenu, { icon: "menu", bare: true }),
    ),
  );
}

function clockButton() {
  return isTimed()
    ? button(timeText(secondsLeft()), openClock, { icon: clockIcon(), class: "clock" })
    : button(t("Clock"), openClock, { icon: "clock", bare: true, class: "untimed" });
}

function demoButtons() {
  const { demo } = live.state;
  if (!demo) return null;
  return buttonRow(
    demo.playing
      ? button(t("Take over"), () => ask("demo", { wish: "pause" }), { icon: "pause", class: "primary" })
      : button(t("Let the demo play"), () => ask("demo", { wish: "play" }), { icon: "play" }),
    button(
      t("Simulated projector"),
      () => ask("demo", { wish: demo.projector ? "projector_off" : "projector_on" }),
      {
        icon: "projector",
        bare: true,
        class: "lamp",
        pressed: demo.projector,
      },
    ),
    demo.can_leave &&
      button(t("Leave the demo"), () => ask("demo", { wish: "leave" }).then(() => goTo(null))),
  );
}

function openMenu() {
  const { game, round, ending } = live.state;
  /** @param {string} label @param {string} icon @param {() => unknown} act */
  const item = (label, icon, act) =>
    button(
      label,
      () => {
        closeDialog();
        act();
      },
      { icon },
    );
  const body = () =>
    h(
      "div.menu",
      {},
      item(t("Players"), "player", () => goTo("players")),
      item(t("Terrain"), "outline", () => goTo("terrain")),
      item(t("Camera"), "camera", () => goTo("camera")),
      item(t("House rules"), "dice", openRules),
      handoutLink(),
      item(t("TV and phones"), "phone", openSharing),
      item(t("Projector"), "projector", openProjector),
      item(t("The whole story"), "scroll", () => openLog(game)),
      item(t("Games"), "open", openGames),
      round > 0 && !ending && item(t("End the game"), "crown", () => send({ do: "end_game" })),
      languageButton(),
    );
  openDialog({ title: t("Menu"), body });
}
