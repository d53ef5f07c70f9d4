// Drafts, for forms to edit.

/** A deep copy of plain data. @template T @param {T} data @returns {T} */
export function copyOf(data) {
  return JSON.parse(JSON.stringify(data));
}

/**
 * Only what a draft has changed, however deep it lies.
 * @param {Props} original
 * @param {Props} draft
 * @returns {Props}
 */
export function changesIn(original, draft) {
  const changed = Object.keys(draft).filter(
    (key) => JSON.stringify(draft[key]) !== JSON.stringify(original[key]),
  );
  const isNested = (/** @type {string} */ key) => draft[key]?.constructor === Object;
  return Object.fromEntries(
    changed.map((key) => [key, isNested(key) ? changesIn(original[key], draft[key]) : draft[key]]),
  );
}
