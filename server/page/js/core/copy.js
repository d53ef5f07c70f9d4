/** A deep copy of plain data, to edit as a draft. @template T @param {T} data @returns {T} */
export function copyOf(data) {
  return JSON.parse(JSON.stringify(data));
}
