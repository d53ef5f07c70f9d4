// Finding profiles by what somebody types, the likeliest first.

const FILLERS = ["and", "of", "the", "i"];

/**
 * The profiles that have every word of the query, in English or Polish.
 * @param {string} query
 * @param {Choices} offered
 */
export function matches(query, offered) {
  const typed = words(query);
  if (!typed.length) return [];
  const found = offered.profiles.flatMap((profile, index) => {
    const about = offered.about_profiles[index];
    const armies = [profile.army, about?.polish_army ?? ""];
    const units = [profile.name, about?.polish_unit ?? ""];
    const fullNames = armies.flatMap((army) => units.map((unit) => `${army} ${unit}`));
    const spellings = fullNames.flatMap((name) => [words(name).join(""), key(name)]).join(" ");
    if (!typed.every((word) => spellings.includes(word) || spellings.includes(singular(word)))) return [];
    return [{ profile, rank: rank(key(query), [...units, ...fullNames], armies) }];
  });
  return found.sort((a, b) => a.rank - b.rank).map(({ profile }) => profile);
}

/**
 * How far down the list a match belongs: a whole name beats its start, and that beats its middle.
 * @param {string} wanted the query's key
 * @param {string[]} units each name of the unit, with and without its army
 * @param {string[]} armies
 */
function rank(wanted, units, armies) {
  const tests = [
    units.some((unit) => key(unit) === wanted),
    armies.some((army) => isNamedBy(army, wanted)),
    units.some((unit) => key(unit).startsWith(wanted)),
    units.some((unit) => words(unit).some((word) => singular(word).startsWith(wanted))),
    true,
  ];
  return tests.indexOf(true);
}

/**
 * Whether the query reaches well into a name's last word: "krasnolud" is no "Krasnoludy Chaosu".
 * @param {string} name
 * @param {string} wanted
 */
function isNamedBy(name, wanted) {
  const beforeTheLast = words(name).slice(0, -1).map(singular).join("");
  return key(name).startsWith(wanted) && wanted.length > beforeTheLast.length + 1;
}

/** The same for "Sword Master" and "swordmasters". @param {string} text */
function key(text) {
  return words(text).map(singular).join("");
}

/** Rough, but the same for a name and a query. @param {string} word */
function singular(word) {
  return word
    .replace(/men$/, "man")
    .replace(/([lr])ves$/, "$1f")
    .replace(/(...)[sz]$/, "$1");
}

/**
 * The words without case or accents. Unicode does not count the stroke of ł as an accent.
 * @param {string} text
 * @returns {string[]}
 */
function words(text) {
  const letters = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/ł/g, "l");
  const all = letters.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  return all.length > 1 ? all.filter((word) => !FILLERS.includes(word)) : all;
}
