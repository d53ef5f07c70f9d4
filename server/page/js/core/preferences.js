// How this screen is set. The address comes first, as in /tv?lang=pl&turn=90, and then what was remembered.

import { recall, remember } from "./memory.js";

/** A TV on a cable shares the game master's browser, but faces another way. */
const SCOPE = location.pathname === "/tv" ? "tv." : "";

/** @template T @param {string} name @param {T[]} choices @param {T} usual @returns {T} */
export function preferred(name, choices, usual) {
  const asked = new URLSearchParams(location.search).get(name);
  const choice = choices.find((each) => String(each) === asked);
  if (choice === undefined) return recall(SCOPE + name, usual);
  remember(SCOPE + name, choice);
  return choice;
}

/**
 * Remembers a choice. The address changes too, or it would overrule this at the next load.
 * @param {string} name
 * @param {string | number} choice
 */
export function prefer(name, choice) {
  remember(SCOPE + name, choice);
  setInAddress(name, String(choice));
}

/** Changes the page's address, without loading it. @param {string} name @param {string | null} value */
export function setInAddress(name, value) {
  const address = new URL(location.href);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  history.replaceState(null, "", address.href);
}
