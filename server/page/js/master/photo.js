// Playing from photos: a large button on a phone, and anywhere to drop one on a laptop.

import { upload } from "../core/api.js";
import { h } from "../core/dom.js";
import { live, moment, refresh } from "../core/live.js";
import { change } from "../core/screen.js";
import { t } from "../core/words.js";
import { warningView } from "../parts/cards.js";
import { filePicker } from "../parts/controls.js";

const photo = { sending: 0, hovered: false, refusal: "", refusedAt: "" };

/**
 * Takes photos dropped anywhere on the page. One dropped beside a target would otherwise replace the page.
 */
export function acceptDroppedPhotos() {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    change(photo, { hovered: true });
  });
  addEventListener("dragleave", () => change(photo, { hovered: false }));
  addEventListener("drop", async (event) => {
    const files = Array.from(event.dataTransfer?.files ?? []);
    if (files.length) event.preventDefault();
    change(photo, { hovered: false });
    for (const file of files) await send(file);
  });
}

export function photoView() {
  const asked = live.state.photo;
  // A refusal stays until the next photo or phase, since the game master is looking at the table.
  const refusal = photo.refusedAt === moment() && !photo.sending && photo.refusal;
  if (!asked) return refusal && warningView(refusal);
  if (!asked.text && !photo.sending && !refusal) return null;
  return h(
    "section.card.photo",
    { class: [asked.wanted && "wanted", photo.hovered && "hovered"] },
    filePicker(t("Take a photo"), "image/*", send, { icon: "camera", capture: "environment" }),
    h("p.detail.drop", {}, t("Or drop one anywhere on this page.")),
    refusal
      ? warningView(refusal)
      : h("p", { role: "status" }, photo.sending ? t("Reading the photo…") : asked.text),
    // Android's camera app can push the page out of memory, and its gallery does not.
    h("div.buttons.gallery", {}, filePicker(t("From the gallery"), "image/*", send)),
  );
}

/** @param {File} file */
async function send(file) {
  change(photo, { sending: photo.sending + 1, refusal: "" });
  try {
    await upload("photo", file);
    await refresh();
  } catch (error) {
    change(photo, { refusal: /** @type {Error} */ (error).message, refusedAt: moment() });
  }
  change(photo, { sending: photo.sending - 1 });
}
