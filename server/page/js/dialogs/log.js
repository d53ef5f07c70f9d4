// A game's story on a timeline. The game in hand can go back to the start of any phase.

import { get } from "../core/api.js";
import { step } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { attempt, change } from "../core/screen.js";
import { t } from "../core/words.js";
import { button, buttonRow, sliderField } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { mapView, pieceView } from "../table/map.js";
import { modelsView } from "../table/models.js";

/** @param {string} game */
export async function openLog(game) {
  /** @type {Story} */
  let story;
  const shown = { index: 0 };
  const { decision } = live.state;

  async function load() {
    story = await get(`games/${encodeURIComponent(game)}/story`);
    shown.index = Math.max(0, story.chapters.length - 2);
  }

  function body() {
    const { layout, chapters } = story;
    const { title, models, steps_back } = chapters[shown.index];
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      change(shown, { index: Number(target.value) });
    const canGoBack = game === live.state.game && decision === live.state.decision && steps_back > 0;
    return h(
      "div.replay",
      {},
      h(
        "div",
        {},
        mapView(
          layout,
          {},
          layout.pieces.map((piece) => pieceView(piece)),
          modelsView(models),
        ),
        sliderField(title, shown.index, chapters.length - 1, { oninput }),
        buttonRow(
          canGoBack &&
            button(
              t("Go back to the start of this phase"),
              () => step("undo", steps_back).then(closeDialog),
              { icon: "undo" },
            ),
        ),
      ),
      h("ol.chapters", {}, chapters.map(chapterView).reverse()),
    );
  }

  /** @param {Chapter} chapter @param {number} index */
  function chapterView({ title, lines, steps_back }, index) {
    const heading = button(steps_back ? title : t("Now"), () => (shown.index = index), {
      class: "name",
      pressed: shown.index === index,
    });
    return h(
      "li",
      {},
      heading,
      lines.map((line) => h("p.detail", {}, line)),
    );
  }

  if (await attempt(load)) openDialog({ title: t("The whole story"), body, wide: true });
}
