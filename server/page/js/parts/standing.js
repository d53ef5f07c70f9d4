// How the game stands: the turn, the clock, the scores and the story.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t, tn } from "../core/words.js";
import { cardView, lineView } from "./cards.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

export function turnView() {
  const { round, turn, panel, ending } = live.state;
  const whose = turn === "hero" ? t("Heroes' turn") : t("Zombies' turn");
  return h(
    "div.turn",
    { class: turn },
    h("img", { src: "/page/moon.svg", alt: "" }),
    h("h1", {}, round ? t("Round {round}", { round }) : "Geheimnisnacht"),
    h("span", {}, ending?.title ?? (turn ? `${whose} · ${panel.title}` : panel.title)),
  );
}

/** The phase's lines, or the horde's moves. @param {import("./cards.js").Hands} [hands] */
export function phaseCardsView(hands) {
  const { phase, panel } = live.state;
  const view = phase === "horde_move" ? cardView : lineView;
  return h(
    "div.cards",
    { class: [phase, live.state.options.just_the_horde && "just-the-horde"] },
    panel.cards.map((card) => view(card, hands)),
  );
}

export function secondsLeft() {
  const { left_s, since_s } = live.state.clock;
  return Math.max(0, since_s === null ? left_s : left_s - Math.max(0, live.now_s - since_s));
}

/** A length of time, as "1:05:00" or "05:00". @param {number} seconds */
export function timeText(seconds) {
  return new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^00:|^0/, "");
}

export function clockIcon() {
  return live.state.clock.since_s === null && live.state.round ? "pause" : "clock";
}

/** Whether time can run out. Only the whole game starts a clock that nobody has set. */
export function isTimed() {
  const { clock_is_set, round, options } = live.state;
  return clock_is_set || !(round || options.just_the_horde);
}

export function clockView() {
  return !live.state.ending && isTimed() && h("span.clock", {}, icon(clockIcon()), timeText(secondsLeft()));
}

/**
 * The players, with their fates, tokens and kills. Onlookers are spared a list of bare markers.
 * @param {(id: string) => unknown} [select] the game master's
 */
export function scoresView(select) {
  const { players } = live.state;
  const hasScores = players.some(({ kills }) => kills > 0);
  const hasNews = players.some(({ player, tokens, fate }) => player.name || tokens > 0 || fate !== "alive");
  if (!(select || hasScores || hasNews)) return null;
  const fates = { alive: "", down: t("knocked down"), zombie: t("zombie"), out: t("out") };
  /** @param {Seat} seat */
  const place = ({ id }) => (live.state.ending?.winners.includes(id) ? 1 : 2);
  const seats = [...players].sort((a, b) => place(a) - place(b) || b.kills - a.kills);
  const lines = seats.map((seat) =>
    h(
      "li",
      { class: seat.fate, key: seat.id },
      select ? button(seat.name, () => select(seat.id), { class: "name" }) : h("b", {}, seat.name),
      h("span.fate", {}, fates[seat.fate]),
      seat.tokens > 0 &&
        ["alive", "down"].includes(seat.fate) &&
        count("token", seat.tokens, tn("{count} token", "{count} tokens", seat.tokens)),
      hasScores && count("dead", seat.kills, tn("{count} kill", "{count} kills", seat.kills)),
    ),
  );
  return h("ol.scores", { "aria-label": t("Scores") }, lines);
}

/** @param {number} most */
export function storyView(most) {
  return h(
    "ul.story",
    { "aria-label": t("Latest events") },
    live.state.story.slice(0, most).map((line) => h("li", {}, line)),
  );
}

export function staleView() {
  return (
    live.stale &&
    h(
      "div.stale",
      { role: "alert" },
      icon("warning"),
      t("Out of touch with the game. This may be out of date."),
    )
  );
}

/** @param {string} iconName @param {number} value @param {string} label */
function count(iconName, value, label) {
  return h("span.count", { role: "img", "aria-label": label, title: label }, icon(iconName), value);
}
