// The projector: opening its page, aligning it, and seeing what it reaches.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { attempt, change } from "../core/screen.js";
import { sleep } from "../core/timing.js";
import { t } from "../core/words.js";
import { hintView } from "../parts/blocks.js";
import { button, buttonRow, link } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { beginMarks, marksView, nudgeMark, planView } from "./projector_marks.js";

const ASK_EVERY_MS = 400;

const known = { projector: /** @type {Projector} */ (/** @type {unknown} */ (null)) };

export async function openProjector() {
  if (await act(() => get("projector"))) openDialog({ title: t("Projector"), body, wide: true });
}

/** @param {() => Promise<Projector>} request */
function act(request) {
  return attempt(async () => change(known, { projector: await request() }));
}

/** @param {"game" | "check"} what */
function show(what) {
  return act(() => post("projector/show", { show: what }));
}

/**
 * Polls the projector for as long as the dialog is open. The game's light then comes back.
 * @param {Element} contents
 */
async function follow(contents) {
  while (contents.isConnected) {
    change(known, { projector: await get("projector").catch(() => known.projector) });
    await sleep(ASK_EVERY_MS);
  }
  if (["check", "marks"].includes(known.projector.task)) await show("game");
}

function body() {
  const { projector } = known;
  const byHand = projector.task === "marks";
  return h(
    "div.aligning",
    { mounted: follow, onkeydown: byHand ? nudgeMark : null },
    byHand ? marksView(projector, act, () => show("game")) : overview(projector),
  );
}

/** @param {Projector} projector */
function overview(projector) {
  const { corners, lit, open, task, progress, has_camera, fault, hills_are_dark } = projector;
  return [
    hintView(
      t(
        "A projector throws the moves on the table itself. Open its page, drag that window to the projector's display, and click in it to fill the screen.",
      ),
    ),
    buttonRow(
      link(t("Open the projector's page"), "/projector", "projector", { target: "projector" }),
      button(t("Align by the camera"), () => act(() => post("projector/align")), {
        icon: "camera",
        class: open && has_camera && !corners ? "primary" : "",
        disabled: !has_camera || task === "align",
      }),
      button(t("Align by hand"), () => act(() => beginMarks(projector)), { icon: "move" }),
      button(t("Check the alignment"), () => show(task === "check" ? "game" : "check"), {
        icon: "check",
        pressed: task === "check",
        disabled: !corners || task === "align",
      }),
    ),
    h("p", { role: "status" }, statusText(projector)),
    fault && h("p.fault", { role: "alert" }, fault),
    hills_are_dark &&
      hintView(
        t(
          "Hills stay unlit, as light would miss its place on them. To light them, align by the camera with a hill on the table.",
        ),
      ),
    task === "align" && [
      h("progress", { value: progress ?? 0, "aria-label": t("Align by the camera") }),
      buttonRow(button(t("Cancel"), () => show("game"), { icon: "close" })),
    ],
    corners && h("div.drawings", {}, planView(lit)),
  ];
}

/** @param {Projector} projector */
function statusText({ corners, lit, open, task, progress }) {
  if (!open) return t("The projector's page is not open.");
  if (task === "align")
    return progress === null
      ? t("Waiting for the camera to find the table.")
      : t("Aligning. Keep hands off the table.");
  if (!corners) return t("The projector is not aligned yet, so it stays dark.");
  if (task === "check")
    return t("Each model should stand in the middle of a ring. If they don't, align again.");
  const { width, depth } = live.state.layout;
  const percent = Math.round((100 * areaOf(lit)) / (width * depth));
  return percent < 100
    ? t("Aligned. It lights {percent}% of the table; the TV and the phones show every move.", { percent })
    : t("Aligned. It lights the whole table.");
}

/** @param {Point[]} outline */
function areaOf(outline) {
  const strips = outline.map(([x, y], index) => {
    const [nextX, nextY] = outline[(index + 1) % outline.length];
    return x * nextY - nextX * y;
  });
  return Math.abs(strips.reduce((sum, strip) => sum + strip, 0)) / 2;
}
