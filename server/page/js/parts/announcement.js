// What the camera has just concluded. It lies over the round's name, where it hides no model and no button.

import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { redraw } from "../core/screen.js";
import { icon } from "./icons.js";

const SHOWN_FOR_MS = 8000;

/** The last announcement that this page has met, and whether its time is up. */
let latest = { key: "", isOver: false };

export function announcementView() {
  const { announcement, game } = live.state;
  const key = announcement ? `${game} ${announcement.decision}` : "";
  if (key && key !== latest.key) {
    const shown = { key, isOver: false };
    latest = shown;
    setTimeout(() => {
      shown.isOver = true;
      redraw();
    }, SHOWN_FOR_MS);
  }
  const isShown = announcement && !latest.isOver;
  return h(
    "div.announcement",
    { "aria-live": "polite" },
    isShown && h("p", { key }, icon("camera"), announcement.lines.join(" ")),
  );
}
