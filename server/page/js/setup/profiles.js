// Adding a table of profiles.

import { upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { openDialog } from "../parts/dialog.js";
import { choicesLookup } from "./progress.js";

/** @param {File} file */
export function importProfiles(file) {
  return attempt(async () => {
    const added = await upload("profiles", file);
    choicesLookup.forget();
    openDialog({ title: t("More profiles"), body: () => addedView(added) });
  });
}

/** @param {ImportedProfiles} added */
function addedView({ count, left_out, refused, doubtful_names }) {
  return [
    h("p", {}, tn("{count} profile was added.", "{count} profiles were added.", count)),
    listView(t("These rows were not added:"), refused),
    listView(
      t("The file is not Unicode. If these names look wrong, save it as CSV UTF-8 and add it again:"),
      doubtful_names,
    ),
    listView(t("Left out, as unknown or of no effect in this game:"), left_out),
  ];
}

/** @param {string} title @param {string[]} texts */
function listView(title, texts) {
  const items = texts.map((text) => h("li", {}, text));
  return items.length > 0 && [hintView(title), h("ul.card", {}, items)];
}
