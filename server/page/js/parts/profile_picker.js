// Choosing the profile to start from: by searching, or from the whole list.

import { copyOf } from "../core/copy.js";
import { h } from "../core/dom.js";
import { change, redraw } from "../core/screen.js";
import { language, t } from "../core/words.js";
import { choiceField, textField } from "./controls.js";
import { profileName } from "./profile.js";
import { matches } from "./profile_search.js";

/** @typedef {import("./player.js").Draft} Draft */

/** @param {Draft} draft @param {Choices} offered */
export function profilePicker(draft, offered) {
  /** @type {[Profile, string][]} */
  const templates = offered.profiles.map((each) => [each, profileName(each, ": ", offered)]);
  templates.unshift([offered.plain_profile, t("Typed in")]);
  const unconfirmed = about(draft.template, offered)?.unconfirmed;
  return [
    h(
      "div.fields.picker",
      {},
      searchField(draft, offered),
      choiceField(t("Profile"), draft, "template", templates, () => choose(draft, draft.template)),
    ),
    draft.query.trim() !== "" && matchesView(draft, offered),
    unconfirmed && h("p.detail", {}, unconfirmed),
  ];
}

/** @param {Draft} draft @param {Choices} offered */
function searchField(draft, offered) {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => change(draft, { query: target.value });
  /** Enter chooses the first match, and does not save the form. @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const [first] = matches(draft.query, offered);
    if (first) choose(draft, first);
  }
  const props = { type: "search", autocomplete: "off", oninput, onkeydown };
  return textField(t("Search by army or unit"), draft, "query", props);
}

/**
 * The search's results. They stay after a choice, so that the keyboard's focus keeps its place.
 * @param {Draft} draft
 * @param {Choices} offered
 */
function matchesView(draft, offered) {
  const found = matches(draft.query, offered);
  if (!found.length)
    return h(
      "p.hint",
      { role: "status" },
      t("Nothing matches, so the profile is still {name}; try fewer letters, or type the numbers in below.", {
        name: profileName(draft.player.profile, ": ", offered),
      }),
    );
  /** @param {Profile} profile */
  function matchView(profile) {
    const polish = about(profile, offered)?.polish_unit;
    const props = {
      type: "button",
      "aria-pressed": profile === draft.template,
      onclick: () => choose(draft, profile),
    };
    const translation = language === "pl" && polish !== profile.name && h("small", {}, polish);
    return h("li", {}, h("button", props, profileName(profile, ": ", offered), translation));
  }
  return h("ul.matches", { key: draft.query }, found.map(matchView));
}

/** @param {Draft} draft @param {Profile} template */
function choose(draft, template) {
  draft.template = template;
  // In place, since the fields edit this very object until they are redrawn.
  Object.assign(draft.player.profile, copyOf(template));
  redraw();
}

/**
 * @param {Profile} profile
 * @param {Choices} offered
 * @returns {AboutProfile | undefined}
 */
function about(profile, offered) {
  return offered.about_profiles[offered.profiles.indexOf(profile)];
}
