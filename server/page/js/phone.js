// A player's own view. It only looks, unless the game master lets players report.

import { noteWhatIsShown } from "./core/commands.js";
import { h } from "./core/dom.js";
import { live, moment } from "./core/live.js";
import { show, toastView } from "./core/screen.js";
import { ignoreDoubleTaps } from "./core/taps.js";
import { t } from "./core/words.js";
import { button, buttonRow, languageButton } from "./parts/controls.js";
import { endingView } from "./parts/ending.js";
import { icon } from "./parts/icons.js";
import { clockView, scoresView, staleView, storyView, turnView } from "./parts/standing.js";
import { waitingView } from "./parts/waiting.js";
import { chooserView } from "./phone/chooser.js";
import { edgeButton, edgeMovesView, edgeQuestionView } from "./phone/edge.js";
import { closeupView, ownCardView } from "./phone/own.js";
import { choose, mySeat } from "./phone/seat.js";
import { hasJustJoined, maySignUp, openSignUp, signUpView } from "./phone/signup.js";
import { mapView } from "./table/map.js";
import { gameLayers } from "./table/overlay.js";

const STORY_LINES = 6;

export function start() {
  ignoreDoubleTaps();
  show(pageView);
}

function pageView() {
  noteWhatIsShown();
  const seat = mySeat();
  // What there is to do is at the top, so each phase and each change of hero begins there.
  const props = { meaning: `${moment()} ${seat?.id}`, updated: () => scrollTo(0, 0) };
  const signUp = seat === undefined ? null : signUpView(seat);
  return h(
    "div.phone",
    props,
    h("header.strip", {}, turnView(), clockView(), seat && riskView(seat)),
    h("main", {}, staleView(), signUp ?? gameView(seat)),
    toastView(),
  );
}

/** The hero's chance of turning. It is in the strip, which never scrolls away. @param {Seat} seat */
function riskView({ id }) {
  const { reports, ending } = live.state;
  return !ending && reports.risks[id] && h("p.risk", {}, icon("token"), reports.risks[id]);
}

/** @param {Seat | null | undefined} seat */
function gameView(seat) {
  const { state, picture } = live;
  const layers = gameLayers(state, { selected: seat?.id });
  return [
    seat === null && chooserView(),
    seat &&
      state.evening.returning.includes(seat.id) &&
      h("p.card.good", {}, t("You may come back as a new hero. Tell the game master.")),
    seat && ownCardView(seat),
    seat && (maySignUp(seat) || hasJustJoined()) && signedUpView(seat),
    (seat || state.phase === "horde_move") && edgeQuestionView(),
    edgeMovesView(),
    h("div.stage", {}, mapView(state.layout, { picture }, ...layers), endingView()),
    seat && closeupView(seat),
    waitingView(),
    scoresView(),
    storyView(STORY_LINES),
    buttonRow(seat && button(t("Another hero"), () => choose(null)), edgeButton(), languageButton()),
  ];
}

/** @param {Seat} seat */
function signedUpView(seat) {
  const { name, marker } = seat;
  return h(
    "section.card.good",
    {},
    h("p", {}, t("{name}, stand your model on marker {marker}.", { name, marker })),
    maySignUp(seat) && buttonRow(button(t("Change name or kit"), openSignUp)),
  );
}
