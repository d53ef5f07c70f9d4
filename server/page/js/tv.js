// The view for a TV: everything that the room needs, and no controls in sight.

import { h } from "./core/dom.js";
import { live } from "./core/live.js";
import { show } from "./core/screen.js";
import { announcementView } from "./parts/announcement.js";
import { cardView } from "./parts/cards.js";
import { endingView } from "./parts/ending.js";
import { listenToRemote, remoteHintView, remoteView } from "./parts/remote.js";
import {
  clockView,
  needsAWidePanel,
  phaseCardsView,
  scoresView,
  staleView,
  storyView,
  turnView,
} from "./parts/standing.js";
import { waitingView } from "./parts/waiting.js";
import { mapView } from "./table/map.js";
import { gameLayers, legendView } from "./table/overlay.js";

const TURN_PAGE_EVERY_S = 6;
const MOVES_IN_ONE_COLUMN = 14;
const LINES_BESIDE_STORY = 6;
const QUESTIONS_IN_FULL = 2;
const STORY_LINES = { alone: 8, besideCards: 2 };
/** The share of the panel's height by which a page turns. */
const PAGE_SHARE = 0.8;
const AT_END_WITHIN_PX = 4;

export function start() {
  listenToRemote();
  show(pageView);
  setInterval(turnPage, TURN_PAGE_EVERY_S * 1000);
}

function pageView() {
  const { state, picture } = live;
  const remote = remoteView();
  const busy = !state.ending && state.phase !== "heroes_move" && state.panel.cards.length > 0;
  const moving = busy && state.phase === "horde_move";
  const crowded = moving && state.panel.cards.flatMap(({ rows }) => rows).length > MOVES_IN_ONE_COLUMN;
  const roomForStory = !state.frozen && !needsAWidePanel() && state.panel.cards.length <= LINES_BESIDE_STORY;
  return h(
    "div.frame.tv",
    { class: [needsAWidePanel() && "wide", remote && "pointing", crowded && "crowded"] },
    h("header.strip", {}, turnView(), clockView()),
    h(
      "main.stage",
      {},
      mapView(state.layout, { picture }, ...gameLayers(state)),
      endingView(),
      announcementView(),
      waitingView(),
      staleView(),
    ),
    h(
      "aside.panel",
      {},
      questionsView(),
      h(
        "div.paged",
        { key: state.phase },
        busy ? phaseCardsView() : [!state.ending && legendView(), storyView(STORY_LINES.alone)],
      ),
      busy && roomForStory && storyView(STORY_LINES.besideCards),
      !moving && scoresView(),
      remoteHintView(),
    ),
    remote,
  );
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

/** Scrolls the panel on by a page, or back to its top, since nobody can scroll a TV. */
function turnPage() {
  const paged = document.querySelector(".paged");
  if (!paged) return;
  const atEnd = paged.scrollTop + paged.clientHeight >= paged.scrollHeight - AT_END_WITHIN_PX;
  paged.scrollTo({ top: atEnd ? 0 : paged.scrollTop + PAGE_SHARE * paged.clientHeight, behavior: "smooth" });
}
