// Adding a table of profiles, and what a profile is called.

import { upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { openDialog } from "../parts/dialog.js";
import { choices, choicesLookup } from "./progress.js";

/** @param {File} file */
export function importProfiles(file) {
  return attempt(async () => {
    const { count, left_out } = await upload("profiles", file);
    choicesLookup.forget();
    openDialog({ title: t("More profiles"), body: () => addedView(count, left_out) });
  });
}

/** Its army, in the reader's language if it is one of ours, and its name. @param {Profile} profile @param {string} between */
export function profileName({ army, name }, between) {
  return [choices()?.armies[army] ?? army, name].filter(Boolean).join(between);
}

/** @param {number} count @param {string[]} leftOut */
function addedView(count, leftOut) {
  const items = leftOut.map((text) => h("li", {}, text));
  return [
    h("p", {}, tn("{count} profile was added.", "{count} profiles were added.", count)),
    items.length > 0 && [
      h("p.hint", {}, t("Left out, as unknown or of no effect in this game:")),
      h("ul.card", {}, items),
    ],
  ];
}
