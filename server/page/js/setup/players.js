// The roster.

import { address, get } from "../core/api.js";
import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { hintView, wordsView } from "../parts/blocks.js";
import { button, buttonRow, choiceField, filePicker, form, link, submitButton } from "../parts/controls.js";
import { closeIfAccepted, openDialog } from "../parts/dialog.js";
import { changesTo, draftOf, playerFields } from "../parts/player.js";
import { profileName } from "../parts/profile.js";
import { importProfiles } from "./profiles.js";
import { choices } from "./progress.js";

/** @type {import("./progress.js").Step} */
export const playersStep = { name: () => t("Players"), panel: panelView };

function hintText() {
  const { round, camera, options } = live.state;
  if (round) return t("A late player joins in the centre, at the start of a heroes' turn.");
  const seen =
    camera.health !== "off" && t("Each hero marker that the camera sees is listed here. Tap one to name it.");
  if (options.just_the_horde)
    return [
      seen || t("Add each player."),
      " ",
      t("Names are only for the scores and the story: you may skip them."),
    ];
  return seen || t("Add each player, with the profile of their model.");
}

function panelView() {
  const { players } = live.state;
  const offered = choices();
  return [
    h("h2", {}, t("Enter the players")),
    hintView(hintText()),
    offered?.profiles_fault && h("p.card.warning", {}, offered.profiles_fault),
    players.length > 0 && h("ul.card", {}, players.map(seatView)),
    buttonRow(
      button(t("Add a player"), () => edit(null), { icon: "plus", class: "primary", disabled: !offered }),
      filePicker(t("More profiles"), ".csv,.txt", importProfiles),
    ),
    hintView(t("Once the players and house rules are in, print a page of rules and a card for each hero.")),
    buttonRow(handoutLink()),
  ];
}

export function handoutLink() {
  return link(t("Rules and cards (PDF)"), address("players.pdf"), "save");
}

/** @param {Seat} seat */
function seatView(seat) {
  const { name, profile, brought_zombie } = seat.player;
  const isPlain = !profile.army && profile.name === choices()?.plain_profile.name;
  const detail = [!isPlain && profileName(profile, " ", choices()), brought_zombie && t("has a zombie model")]
    .filter(Boolean)
    .join(" · ");
  const words = wordsView(
    button(`${seat.marker} · ${name || t("no name yet")}`, () => edit(seat), {
      class: "name",
      disabled: !choices(),
    }),
    h("span.detail", {}, detail),
    seat.note && h("span.detail.hero-note", {}, seat.note),
  );
  const remove = button(
    t("Remove {name}", { name: seat.name }),
    () => send({ do: "withdraw", id: seat.id }),
    { icon: "close", bare: true },
  );
  return h("li.row", { key: seat.id }, h("div.said", {}, words), buttonRow(seat.fate !== "out" && remove));
}

/**
 * Asks who a late player is, and has them join as that is saved.
 * @param {string | null} marker the one that they have put on the table
 */
export function nameLatePlayer(marker) {
  return attempt(async () => edit(null, await get("choices"), marker));
}

/** @param {Seat | null} seat @param {Choices | null} [offered] @param {string | null} [onMarker] */
function edit(seat, offered = choices(), onMarker = seat?.marker) {
  if (!offered) return;
  const taken = live.state.players.filter((other) => other.id !== seat?.id).map(({ marker }) => marker);
  const ownFirst = onMarker ? [onMarker, ...offered.hero_markers] : offered.hero_markers;
  const markers = [...new Set(ownFirst)].filter((marker) => !taken.includes(marker));
  const draft = { ...draftOf(seat, offered), marker: markers[0] ?? null };
  const { player } = draft;
  function save() {
    if (!seat) return closeIfAccepted(send({ do: "enlist", marker: draft.marker, player, note: draft.note }));
    const marker = draft.marker === seat.marker ? null : draft.marker;
    return closeIfAccepted(send({ do: "change_player", marker, ...changesTo(seat, draft) }));
  }
  const markerField = () =>
    choiceField(
      t("Marker"),
      draft,
      "marker",
      markers.map((marker) => [marker, marker]),
    );
  const body = () =>
    form(save, playerFields(draft, offered, markerField()), buttonRow(submitButton(t("Save"))));
  openDialog({ title: seat ? seat.name : t("Add a player"), body });
}
