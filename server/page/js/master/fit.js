// Enlarges the panel's list to fill its room. That is settled as the list is first drawn, and holds until
// another takes its place or the window changes, so that nothing changes size under a finger.

/** Beyond this, a short list looks like a mistake. */
const MOST_GROWTH = 2;
/** Each try lays the list out afresh, and nobody sees a finer difference. */
const CLOSE_ENOUGH = 0.07;
/** Kept free below an enlarged list, so that a question which comes later hides none of it. */
const ROOM_FOR_A_QUESTION_REM = 5;

/** @type {{ list: Element | null, circumstances: string }} */
let fitted = { list: null, circumstances: "" };

/** Fits the list that has `data-narrowest`: the least width, in rem, at which its lines can be laid out. */
export function fitPanel() {
  const list = /** @type {HTMLElement | null} */ (document.querySelector(".scroll[data-narrowest]"));
  const circumstances = [innerWidth, innerHeight, list?.dataset.shows].join();
  if (!list || (list === fitted.list && circumstances === fitted.circumstances)) return;
  fitted = { list, circumstances };

  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const most = Math.min(MOST_GROWTH, list.offsetWidth / rem / Number(list.dataset.narrowest));
  const trayHeight = document.querySelector(".tray")?.clientHeight ?? 0;
  const spare = Math.max(0, ROOM_FOR_A_QUESTION_REM * rem - trayHeight);
  list.style.paddingBottom = `${spare}px`;
  const grow = (/** @type {number} */ growth) => list.style.setProperty("--growth", String(growth));
  let [good, tooMuch] = [1, most];
  while (tooMuch - good > CLOSE_ENOUGH) {
    const tried = (good + tooMuch) / 2;
    grow(tried);
    if (fits(list)) good = tried;
    else tooMuch = tried;
  }
  grow(good);
  list.style.paddingBottom = "";
}

/** Whether all of a list shows, with no row's buttons pushed out at its side. @param {Element} list */
function fits(list) {
  const spills = (/** @type {Element} */ box) => box.scrollWidth > box.clientWidth + 1;
  return list.scrollHeight <= list.clientHeight && ![list, ...list.querySelectorAll(".row")].some(spills);
}
