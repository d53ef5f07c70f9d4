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
import { button, buttonRow, languageButton } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { clockIcon, isTimed, secondsLeft, timeText, turnView } from "../parts/standing.js";
import { handoutLink, nameLatePlayer } from "../setup/players.js";
import { goTo } from "../setup/progress.js";
import { turnViewButton } from "../table/map.js";
import { voiceButton } from "../voice/controls.js";

export function stripView() {
  const { camera, can_undo, demo, ending, question, shared } = live.state;
  const needsTheTable = ["uncalibrated", "lost"].includes(camera.health) && !camera.uncut;
  const ill = needsTheTable || ["failed", "dark"].includes(camera.health) || question;
  const cameraLooks = {
    icon: ill ? "warning" : "camera",
    class: ill ? "health ill" : `health ${camera.health}`,
  };
  return h(
    "header.strip",
    { class: demo && "in-demo" },
    turnView(),
    buttonRow(
      demoButtons(),
      !ending && clockButton(),
      shared && button(t("Shared"), openSharing, { icon: "phone", class: "shared" }),
      button(camera.label, () => goTo(needsTheTable ? "table" : "camera"), cameraLooks),
      voiceButton(),
      button(t("Undo"), () => step("undo"), { icon: "undo", repeats: true, disabled: !can_undo }),
      h("div.occasional", {}, redoButton()),
      h("div.rare", {}, takeTableButton(), turnViewButton(), lampButton()),
      button(t("Menu"), openMenu, { icon: "menu" }),
    ),
  );
}

/** A button's action, which first closes the menu that it may be in. @param {() => unknown} act */
function fromTheMenu(act) {
  return () => {
    closeDialog();
    act();
  };
}

function redoButton() {
  const redo = fromTheMenu(() => step("redo"));
  return button(t("Redo"), redo, { icon: "redo", repeats: true, disabled: !live.state.can_redo });
}

function takeTableButton() {
  const { camera, take_table } = live.state;
  const take = fromTheMenu(() => take_table?.command && send(take_table.command));
  const looks = { icon: "table", disabled: !take_table };
  return camera.health !== "off" && button(t("Take the table as it is"), take, looks);
}

function clockButton() {
  return isTimed()
    ? button(timeText(secondsLeft()), openClock, { icon: clockIcon(), class: "clock" })
    : button(t("Clock"), openClock, { icon: "clock", class: "untimed" });
}

function demoButtons() {
  const { demo } = live.state;
  if (!demo) return null;
  const leave = () => ask("demo", { wish: "leave" }).then(() => goTo(null));
  return [
    demo.playing
      ? button(t("Take over"), () => ask("demo", { wish: "pause" }), { icon: "pause", class: "primary" })
      : button(t("Let the demo play"), () => ask("demo", { wish: "play" }), { icon: "play" }),
    demo.can_leave && button(t("Leave the demo"), leave, { icon: "close" }),
  ];
}

function lampButton() {
  const { demo } = live.state;
  if (!demo) return null;
  const toggle = fromTheMenu(() => ask("demo", { wish: demo.projector ? "projector_off" : "projector_on" }));
  return button(t("Simulated projector"), toggle, { icon: "projector", pressed: demo.projector });
}

/** The menu also holds all that a narrow strip leaves out. */
function openMenu() {
  const { game, round, ending } = live.state;
  /** @param {string} label @param {string} icon @param {() => unknown} act */
  const item = (label, icon, act) => button(label, fromTheMenu(act), { icon });
  const body = () =>
    h(
      "div.menu",
      {},
      item(t("Players"), "player", () => goTo("players")),
      round > 0 && !ending && item(t("Late player"), "plus", () => nameLatePlayer(null)),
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
      redoButton(),
      takeTableButton(),
      turnViewButton(),
      lampButton(),
    );
  openDialog({ title: t("Menu"), body });
}
