// Adding a table of profiles.

import { upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { openDialog } from "../parts/dialog.js";
import { choicesLookup } from "./progress.js";

/** @param {File} file */
export function importProfiles(file) {
  return attempt(async () => {
    const { count, left_out } = await upload("profiles", file);
    choicesLookup.forget();
    openDialog({ title: t("More profiles"), body: () => addedView(count, left_out) });
  });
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
