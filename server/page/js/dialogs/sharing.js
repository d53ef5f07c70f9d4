// Letting a TV and the players' phones look, and the players report.

import { address, get, post } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live, Lookup } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { askFirst } from "../parts/ask_first.js";
import { foldedView, hintView } from "../parts/blocks.js";
import { button, buttonRow, link } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { addressButtons, firewallHintView, whatToTryView } from "../parts/reaching.js";

export async function openSharing() {
  /** @type {Sharing} */
  let sharing;
  const look = async () => (sharing = await get("sharing"));
  /** A change that could not be saved has been made all the same. @param {string | null} to */
  const share = (to) => attempt(() => post("sharing", { address: to }).finally(look));
  /** @param {string} whom */
  const code = (whom) =>
    h("img.qr", {
      src: address(`sharing/${whom}.svg`, { at: `${sharing.url} ${sharing.code}` }),
      alt: t("QR code"),
    });

  const arrivals = new Lookup();

  function body() {
    if (sharing.url && !sharing.reached) arrivals.read("door", live.now_s, look);
    return [
      buttonRow(link(t("Open the TV view here"), "/tv", "tv", { target: "_blank" })),
      hintView(
        Object.keys(sharing.addresses).length
          ? t("Share on the local network, by this address.")
          : t("This machine is on no network. Join the players' Wi-Fi first."),
      ),
      buttonRow(
        button(t("Off"), () => share(null), { pressed: !live.state.shared }),
        addressButtons(sharing, share),
      ),
      firewallHintView(sharing),
      reportsSwitch(),
      sharing.url && code("phone"),
      live.state.shared && lettersView(sharing.code),
      whatToTryView(sharing),
      sharing.url && [
        h("p", {}, t("Phones: {url}", { url: `${sharing.url}phone` })),
        h("p", {}, t("TV: {url}", { url: `${sharing.url}tv` })),
        foldedView(t("The game master's key, for your own tablet"), code("master")),
      ],
      live.state.reports.allowed && seatsView(),
    ];
  }

  if (await attempt(look)) openDialog({ title: t("TV and phones"), body });
}

/** @param {string} letters */
function lettersView(letters) {
  return buttonRow(
    h("span", {}, t("The table's code")),
    h("b.table-code", {}, letters),
    button(t("Change the code"), changeCode),
  );
}

function changeCode() {
  const warning = t("Every phone and TV will be asked for the new one. Players keep their seats.");
  askFirst(t("The table's code"), warning, t("Change the code"), () =>
    post("sharing/new-code").finally(openSharing),
  );
}

function reportsSwitch() {
  const { allowed } = live.state.reports;
  return buttonRow(
    button(t("Phones only look"), () => ask("seats", { allowed: false }), { pressed: !allowed }),
    button(t("Players report from their phones"), () => ask("seats", { allowed: true }), {
      icon: "phone",
      pressed: allowed,
    }),
  );
}

/** The seats. Every player is listed, so that the list holds still as seats are taken and freed. */
function seatsView() {
  const { game, players, reports } = live.state;
  /** @param {Seat} seat */
  function seatView({ id, name }) {
    const taken = reports.seated.includes(id);
    const free = button(t("Free the seat"), () => ask("seats/free", { game, hero: id }), {
      disabled: !taken,
    });
    const state = h("span.detail", {}, taken ? t("has a phone") : t("no phone"));
    return h("li.row", { key: id }, h("div.said", {}, h("b", {}, name), state), buttonRow(free));
  }
  return players.length > 0 && h("ul.card.seats", { "aria-label": t("Seats") }, players.map(seatView));
}
