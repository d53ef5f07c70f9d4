// Saved layouts: using, saving, deleting, exporting and importing them.

import { address, get, post, upload } from "../core/api.js";
import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { Lookup } from "../core/live.js";
import { Refusal } from "../core/refusal.js";
import { attempt, confirmDone } from "../core/screen.js";
import { t, tn } from "../core/words.js";
import { askFirst } from "../parts/ask_first.js";
import { titledCard } from "../parts/blocks.js";
import { button, buttonRow, filePicker, lineForm, link, textField } from "../parts/controls.js";

const saving = { name: "" };
/** @type {Lookup<Layouts>} */
const layouts = new Lookup();

export function layoutsView() {
  const names = layouts.read("layouts", "", () => get("layouts"))?.names ?? [];
  return titledCard(
    t("Layouts"),
    names.length > 0 && h("div.saved", {}, names.map(savedView)),
    lineForm(
      () => attempt(() => saveOrAsk(saving.name.trim())),
      t("Save"),
      textField(t("Save this one as"), saving, "name"),
    ),
    buttonRow(
      link(t("Export"), address("layout/export"), "save"),
      filePicker(t("Import"), ".json", (file) => layOut(upload("layout/read", file))),
    ),
  );
}

/** @param {string} name */
function savedView(name) {
  const inPath = encodeURIComponent(name);
  async function remove() {
    await post(`layouts/${inPath}/delete`);
    layouts.forget();
    confirmDone(t("The layout {name} is deleted.", { name }));
  }
  const askToRemove = () =>
    askFirst(
      t("Delete {name}", { name }),
      t("This cannot be undone. The terrain on the table stays as it is."),
      t("Delete"),
      remove,
    );
  return [
    button(name, () => layOut(get(`layouts/${inPath}`)), { icon: "table" }),
    button(t("Delete {name}", { name }), askToRemove, { icon: "close", bare: true }),
  ];
}

/** @param {Promise<Layout>} coming */
async function layOut(coming) {
  if (!(await attempt(() => coming))) return;
  const layout = await coming;
  if (await send({ do: "lay_out", layout })) {
    confirmDone(
      tn("Laid out {count} piece of terrain.", "Laid out {count} pieces of terrain.", layout.pieces.length),
    );
  }
}

/** @param {string} name */
async function saveOrAsk(name) {
  try {
    await save(name, false);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "layout_exists")) throw error;
    askFirst(t("Replace {name}", { name }), error.message, t("Replace"), () => save(name, true));
  }
}

/** @param {string} name @param {boolean} replace */
async function save(name, replace) {
  await post("layouts", { name, replace });
  layouts.forget();
  confirmDone(t("The layout {name} is saved.", { name }));
}
