// The view for a TV: everything that the room needs, and no controls in sight.

import { h } from "./core/dom.js";
import { live, moment } from "./core/live.js";
import { show } from "./core/screen.js";
import { announcementView } from "./parts/announcement.js";
import { cardView, keyOf } from "./parts/cards.js";
import { endingView } from "./parts/ending.js";
import { hearingView } from "./parts/hearing.js";
import { listenToRemote, remoteHintView, remoteView } from "./parts/remote.js";
import { clockView, phaseCardsView, scoresView, staleView, storyView, turnView } from "./parts/standing.js";
import { waitingView } from "./parts/waiting.js";
import { mapView } from "./table/map.js";
import { gameLayers, legendView } from "./table/overlay.js";
import { momentRingsView, momentView, presentMoments } from "./tv/moments.js";
import { fitPages, pagesView } from "./tv/pages.js";
import { captionView, offerTheVoice } from "./voice/controls.js";

const MOVES_IN_ONE_COLUMN = 14;
/** A side with more moves than surely fit a page goes on under a second heading. */
const MOVES_UNDER_A_HEADING = 30;
const LINES_BESIDE_STORY = 6;
const QUESTIONS_IN_FULL = 2;
const STORY_LINES = { alone: 8, besideCards: 2 };

export function start() {
  listenToRemote();
  addEventListener("resize", fitPages);
  offerTheVoice();
  show(pageView);
}

function pageView() {
  const { state, picture } = live;
  const remote = remoteView();
  const moments = presentMoments();
  return h(
    "div.frame.tv",
    { class: remote && "pointing" },
    h("header.strip", {}, turnView(), clockView()),
    h(
      "main.stage",
      {},
      mapView(state.layout, { picture }, momentRingsView(moments), ...gameLayers(state)),
      endingView(),
      announcementView(),
      waitingView(),
      staleView(),
    ),
    pagesView(moment(), [captionView(), questionsView()], panelView(), remoteHintView()),
    momentView(moments),
    remote,
  );
}

function panelView() {
  const { ending, phase, panel, frozen } = live.state;
  const busy = !ending && phase !== "heroes_move" && panel.cards.length > 0;
  if (busy && phase === "horde_move") return movesView(panel.cards);
  const hearing = hearingView();
  const laterDice = busy ? [] : panel.cards.filter(({ tone }) => tone === "beside");
  const roomForStory = !busy || (!frozen && panel.cards.length <= LINES_BESIDE_STORY);
  return [
    busy ? phaseCardsView() : !ending && legendView(),
    h(
      "div.cards",
      {},
      hearing,
      laterDice.map((card) => cardView(card)),
    ),
    roomForStory &&
      storyView(busy || hearing || laterDice.length ? STORY_LINES.besideCards : STORY_LINES.alone),
    scoresView(),
  ];
}

/** The horde's moves. A side takes the panel's whole width, with its columns under its heading. @param {Card[]} sides */
function movesView(sides) {
  const crowded = sides.flatMap(({ rows }) => rows).length > MOVES_IN_ONE_COLUMN;
  return h(
    "div.cards.horde_move",
    { class: crowded && "crowded" },
    sides.flatMap(inParts).map((part) => cardView(part)),
  );
}

/** @param {Card} side @returns {Card[]} */
function inParts(side) {
  const count = Math.ceil(side.rows.length / MOVES_UNDER_A_HEADING) || 1;
  const size = Math.ceil(side.rows.length / count);
  return Array.from({ length: count }, (_, part) => ({
    ...side,
    key: `${keyOf(side)} ${part}`,
    rows: side.rows.slice(part * size, (part + 1) * size),
  }));
}

/** What the game master is being asked, so that whoever knows can call it out. */
function questionsView() {
  const asked = live.state.notices.filter(({ about }) => about.length);
  const rest = asked.slice(QUESTIONS_IN_FULL).map(({ title }) => title);
  return (
    asked.length > 0 &&
    h(
      "div.questions",
      {},
      asked.slice(0, QUESTIONS_IN_FULL).map((card) => cardView(card)),
      rest.length > 0 && h("p.card.question", {}, rest.join(" ")),
    )
  );
}
