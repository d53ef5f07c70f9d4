// Enlarges the panel's list to fill its room. That is settled as the list is first drawn, and holds until
// another takes its place or the window changes, so that nothing changes size under a finger.

/** Beyond this, a short list looks like a mistake. */
const MOST_GROWTH = 2;
const GROWTH_STEP = 0.05;
/** Kept free below an enlarged list, so that a question which comes later hides none of it. */
const ROOM_FOR_A_QUESTION_REM = 5;

/** @type {{ list: Element | null, circumstances: string }} */
let fitted = { list: null, circumstances: "" };

/** Fits the list that has `data-narrowest`: the least width, in rem, at which its lines can be laid out. */
export function fitPanel() {
  const list = /** @type {HTMLElement | null} */ (document.querySelector(".scroll[data-narrowest]"));
  const circumstances = [innerWidth, innerHeight, document.documentElement.lang, list?.dataset.shows].join();
  if (!list || (list === fitted.list && circumstances === fitted.circumstances)) return;
  fitted = { list, circumstances };

  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const most = Math.min(MOST_GROWTH, list.offsetWidth / rem / Number(list.dataset.narrowest));
  const trayHeight = document.querySelector(".tray")?.clientHeight ?? 0;
  const spare = Math.max(0, ROOM_FOR_A_QUESTION_REM * rem - trayHeight);
  list.style.paddingBottom = `${spare}px`;
  for (let steps = Math.max(0, Math.floor((most - 1) / GROWTH_STEP)); steps >= 0; steps--) {
    list.style.setProperty("--growth", String(1 + steps * GROWTH_STEP));
    if (fits(list)) break;
  }
  list.style.paddingBottom = "";
}

/** Whether all of a list shows, with no row's buttons pushed out at its side. @param {Element} list */
function fits(list) {
  const spills = (/** @type {Element} */ box) => box.scrollWidth > box.clientWidth + 1;
  return list.scrollHeight <= list.clientHeight && ![list, ...list.querySelectorAll(".row")].some(spills);
}
