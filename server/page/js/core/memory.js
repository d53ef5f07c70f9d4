// What each device remembers for itself. A private window may refuse, and then it forgets.

/** @template T @param {string} key @param {T} usual @returns {T} */
export function recall(key, usual) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "") ?? usual;
  } catch {
    return usual;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}
