// Who is still to report from their phone.

import { h } from "../core/dom.js";
import { live, moment } from "../core/live.js";
import { t } from "../core/words.js";
import { icon } from "./icons.js";

/** The last phase in which anybody was awaited. In the others there is nothing to say. */
let awaitedIn = "";

/** @param {string | null} id */
export function isAwaited(id) {
  return id !== null && live.state.reports.waiting.includes(id);
}

/** Who is still to report. It lies over the stage, so that its coming and going moves nothing. */
export function waitingView() {
  const { players, reports } = live.state;
  const names = players.filter(({ id }) => isAwaited(id)).map(({ name }) => name);
  if (names.length) awaitedIn = moment();
  if (awaitedIn !== moment() || !reports.seated.length) return null;
  return names.length
    ? h("p.waiting", {}, icon("phone"), t("Still to report: {names}", { names: names.join(", ") }))
    : h("p.waiting.over", {}, icon("check"), t("Every phone has reported."));
}
