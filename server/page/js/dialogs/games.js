// Past games: open, replay, export and import.

import { address, get, upload } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { attempt, confirmDone } from "../core/screen.js";
import { language, t } from "../core/words.js";
import { titledCard } from "../parts/blocks.js";
import { button, buttonRow, filePicker, link } from "../parts/controls.js";
import { closeDialog, closeIfAccepted, openDialog } from "../parts/dialog.js";
import { openLog } from "./log.js";

export async function openGames() {
  /** @type {Games["games"]} */
  let games = [];
  let count = 0;
  /** @param {number} from */
  async function load(from) {
    const page = await get("games", { from });
    games = [...games.slice(0, from), ...page.games];
    count = page.count;
  }
  /** @param {File} file */
  async function takeIn(file) {
    const { title, players } = await upload("games/import", file);
    await load(0);
    const game = [title, players].filter(Boolean).join(" · ");
    confirmDone(t("Imported, and now first in the list: {game}", { game }));
  }
  const body = () => [
    buttonRow(
      newGameButtons(),
      filePicker(t("Import"), ".json", (file) => attempt(() => takeIn(file))),
    ),
    games.map(gameView),
    games.length < count && button(t("Older games"), () => attempt(() => load(games.length))),
  ];
  if (await attempt(() => load(0))) openDialog({ title: t("Games"), body });
}

/**
 * The two buttons that start a new game. Both keep the terrain, the house rules and the clock's length. The
 * old game stays in the list.
 */
export function newGameButtons({ unasked = false } = {}) {
  const { game } = live.state;
  /** @param {boolean} same_players */
  const start = (same_players) => closeIfAccepted(ask("games", { same_players, game }));
  return [
    button(t("New game, same players"), () => start(true), { icon: "turn", unasked }),
    button(t("New game, new players"), () => start(false), { icon: "plus", unasked }),
  ];
}

/** @param {string} name a damaged game's */
export function rescueButton(name) {
  async function rescue() {
    if (!(await ask(`games/${encodeURIComponent(name)}/rescue`))) return;
    closeDialog();
    confirmDone(t("Rescued as a new game. Its last steps may be missing, so check the table."));
  }
  return buttonRow(button(t("Rescue what is left of it"), rescue, { icon: "open" }));
}

/** @param {string} name */
export function resultsLinks(name) {
  const game = `games/${encodeURIComponent(name)}`;
  return [
    link(t("The story of the night (PDF)"), address(`${game}/story.pdf`), "scroll"),
    link(t("Results (CSV)"), address(`${game}/results`), "save"),
  ];
}

/** @param {ListedGame | UnreadableGame} game */
function gameView(game) {
  if ("fault" in game)
    return h("section.card.warning", {}, h("p", {}, game.fault), game.can_rescue && rescueButton(game.name));
  const { name, title, players, time_s } = game;
  const inPath = encodeURIComponent(name);
  const when = time_s
    ? new Date(time_s * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })
    : name;
  return titledCard(
    `${when} · ${title}`,
    h("p.detail", {}, players),
    buttonRow(
      name !== live.state.game &&
        button(t("Open"), () => closeIfAccepted(ask(`games/${inPath}/open`)), {
          icon: "open",
        }),
      button(t("Replay"), () => openLog(name), { icon: "play" }),
      link(t("Export"), address(`games/${inPath}/export`), "save"),
      resultsLinks(name),
    ),
  );
}
