// One page serves three views, by its address.

import { get } from "./core/api.js";
import { follow } from "./core/live.js";
import { learn } from "./core/words.js";

const view =
  { "/tv": () => import("./tv.js"), "/phone": () => import("./phone.js") }[location.pathname] ??
  (() => import("./master/page.js"));
document.documentElement.dataset.view = location.pathname.slice(1);
void Promise.all([view(), get("words").then(learn), follow()]).then(([page]) => page.start());
