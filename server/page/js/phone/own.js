// The player's own cards: what to report now, and a closer look at their model.

import { get } from "../core/api.js";
import { report } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup, moment } from "../core/live.js";
import { cardView } from "../parts/cards.js";

/** A close-up is costly, and helps only while the player is choosing where to stand. */
const CLOSEUP_PHASES = ["setup", "heroes_move"];

/** @type {Lookup<Closeup>} */
const closeups = new Lookup();
/** @type {import("../parts/cards.js").Hands} */
const hands = { press: ({ command }) => command && report(command), unasked: true };

/**
 * The player's own card. Its buttons are new in each phase, and so ignore a tap that was meant for the last.
 * @param {Seat} seat
 */
export function ownCardView({ id }) {
  const { reports, panel, ending } = live.state;
  if (ending) return null;
  if (reports.allowed)
    return reports.cards[id] && h("div.own", { key: moment() }, cardView(reports.cards[id], hands));
  const concerns = (/** @type {Card} */ card) =>
    card.model === id || card.rows.some(({ model }) => model === id);
  const ownPart = (/** @type {Card} */ card) =>
    card.tone === "beside" ? { ...card, rows: card.rows.filter(({ model }) => model === id) } : card;
  return h(
    "div.cards",
    {},
    panel.cards.filter(concerns).map((card) => onlyToRead(card.more ?? ownPart(card))),
  );
}

/** @param {Seat} seat */
export function closeupView(seat) {
  const { game, phase, reports, models, layout } = live.state;
  if (!CLOSEUP_PHASES.includes(phase)) return seat.note && h("p.card.hero-note", {}, seat.note);
  // Other players' reports seldom change it, so it is asked for again only when something of this has.
  const places = models.map(({ id, x, y, facing, down, engaged_with }) => [
    id,
    x,
    y,
    facing,
    down,
    engaged_with,
  ]);
  const own = reports.cards[seat.id];
  const key = JSON.stringify([moment(), seat, own, places, layout, live.state.house_rules, live.stale]);
  const closeup = closeups.read(`${game} ${seat.id}`, key, () =>
    get(`models/${encodeURIComponent(seat.id)}`),
  );
  const [summary, ...others] = closeup?.cards ?? [];
  return h(
    "div.cards",
    {},
    others.map((card) => (own && card.model === seat.id ? fartherCharges(card, own) : onlyToRead(card))),
    summary && onlyToRead(summary),
  );
}

/**
 * The charges that the player's own card leaves out, since it offers only the nearest.
 * @param {Card} charges
 * @param {Card} own
 */
function fartherCharges(charges, own) {
  const rows = charges.rows.filter((row) => row.model && !own.rows.some(({ model }) => model === row.model));
  return rows.length > 0 && h("div.own", {}, cardView({ ...charges, detail: "", rolls: [], rows }, hands));
}

/** @param {Card} card */
function onlyToRead(card) {
  return cardView({ ...card, buttons: [] });
}
