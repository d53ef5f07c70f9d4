// One page serves three views, by its address.

import { get } from "./core/api.js";
import { keepScreenOn } from "./core/awake.js";
import { follow } from "./core/live.js";
import { sleep } from "./core/timing.js";
import { learn } from "./core/words.js";

const RETRY_MS = 1000;

document.documentElement.dataset.view = location.pathname.slice(1);
// A player's phone may sleep: that spares its battery, and it keeps its seat.
if (location.pathname !== "/phone") keepScreenOn();
void Promise.all([importView(), learnWords(), follow()]).then(([page]) => page.start());

function importView() {
  if (location.pathname === "/tv") return import("./tv.js");
  if (location.pathname === "/phone") return import("./phone.js");
  return import("./master/page.js");
}

/**
 * Fetches the translations. It keeps asking, so that a TV comes up with nobody at the remote. guard.js
 * explains the wait.
 */
async function learnWords() {
  try {
    learn(await get("words"));
  } catch {
    await sleep(RETRY_MS);
    await learnWords();
  }
}
