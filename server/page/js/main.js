// One page serves three views, by its address.

import { get } from "./core/api.js";
import { follow } from "./core/live.js";
import { learn } from "./core/words.js";

const RETRY_MS = 1000;

const view =
  { "/tv": () => import("./tv.js"), "/phone": () => import("./phone.js") }[location.pathname] ??
  (() => import("./master/page.js"));
document.documentElement.dataset.view = location.pathname.slice(1);
void Promise.all([view(), learnWords(), follow()]).then(([page]) => page.start());

/** Keeps asking, so that a TV comes up with nobody at the remote. guard.js explains the wait. */
async function learnWords() {
  try {
    learn(await get("words"));
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    await learnWords();
  }
}
