// Who hears whom, and whether that decides their move.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { t } from "../core/words.js";
import { showsHearing } from "../table/overlay.js";
import { icon } from "./icons.js";

/** The list. It changes with every noise, so it belongs below whatever is tapped. */
export function hearingView() {
  const { groups, notes } = live.state.hearing;
  if (!showsHearing(live.state) || groups.length + notes.length === 0) return null;
  return h(
    "section.hearing",
    { "aria-label": t("Who hears whom") },
    groups.map(groupView),
    notes.map((note) => h("p", {}, note)),
  );
}

/**
 * The list for a panel that scrolls. It never gives back the room that it has taken: a panel that was
 * scrolled to its end would slide down, and its buttons with it.
 */
export function steadyHearingView() {
  const hold = (/** @type {HTMLElement} */ room) => (room.style.minHeight = `${room.offsetHeight}px`);
  return h("div.hearing-room", { meaning: live.state.version, mounted: hold, updated: hold }, hearingView());
}

/** @param {Hearers} group */
function groupView({ effect, title, noises }) {
  return h(
    "div",
    { key: effect, class: effect },
    h("h3", {}, icon(effect === "sees" ? "advance" : "follow_noise"), title),
    h(
      "ul",
      {},
      noises.map(({ hero, line }) => h("li", { key: hero }, line)),
    ),
  );
}
