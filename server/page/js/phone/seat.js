// Whose phone this is. A seat is kept by the server, and a phone that only looks remembers for itself.

import { get } from "../core/api.js";
import { ask } from "../core/commands.js";
import { live, Lookup } from "../core/live.js";
import { recall, remember } from "../core/memory.js";

const RETRY_S = 5;

/** @type {Lookup<OwnSeat | null>} */
const ownSeat = new Lookup();
/** The last answer that came through, so that a bad connection unseats nobody. @type {OwnSeat | null} */
let known = null;
let failed = false;
/** Ids begin afresh in each game, so in another the player is known only by name. */
let chosen = recall("my hero", { game: "", id: "", name: "" });

/** @returns {Seat | null | undefined} null if it has none, and undefined until the server has said */
export function mySeat() {
  const { game, players, reports } = live.state;
  if (!reports.allowed) return followed() ?? null;
  const retry = (failed || known?.turned_away) && Math.floor(live.now_s / RETRY_S);
  known = ownSeat.read(game, [reports.seating, retry], askForSeat) ?? known;
  if (known?.game !== game) return undefined;
  const seat = players.find(({ id }) => id === known?.hero && reports.seated.includes(id)) ?? null;
  if (seat && seat !== followed()) follow(seat);
  return seat;
}

/** How this phone's request for a seat stands. */
export function myRequest() {
  if (!live.state.reports.allowed || !known) return null;
  return known.asking ? "waiting" : known.turned_away ? "refused" : null;
}

/** @param {Seat | null} seat null gives it up, or stops asking */
export function choose(seat) {
  const { game, reports } = live.state;
  if (reports.allowed) void ask("seat", { game, hero: seat?.id ?? null });
  else follow(seat);
}

async function askForSeat() {
  const answer = await get("seat").catch(() => null);
  failed = !answer;
  return answer;
}

function followed() {
  const { game, players } = live.state;
  if (game === chosen.game) return players.find(({ id }) => id === chosen.id);
  const namesakes = players.filter(({ player }) => player.name && player.name === chosen.name);
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** @param {Seat | null} seat */
function follow(seat) {
  chosen = { game: live.state.game, id: seat?.id ?? "", name: seat?.player.name ?? "" };
  remember("my hero", chosen);
}
