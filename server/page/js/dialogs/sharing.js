// Letting a TV and the players' phones look, and the players report.

import { address, get, post } from "../core/api.js";
import { ask } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { attempt } from "../core/screen.js";
import { t } from "../core/words.js";
import { button, buttonRow, link } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";

export async function openSharing() {
  /** @type {Door} */
  let sharing;
  /** @param {string | null} to */
  const share = (to) => attempt(async () => (sharing = await post("sharing", { address: to })));
  /** @param {string} whom */
  const code = (whom) =>
    h("img.qr", { src: address(`sharing/${whom}.svg`, { at: sharing.url ?? "" }), alt: t("QR code") });

  function body() {
    const addresses = Object.entries(sharing.addresses);
    return [
      buttonRow(link(t("Open the TV view here"), "/tv", "tv", { target: "_blank" })),
      h(
        "p.hint",
        {},
        addresses.length
          ? t("Share on the local network, by this address.")
          : t("This machine is on no network. Join the players' Wi-Fi first."),
      ),
      buttonRow(
        button(t("Off"), () => share(null), { pressed: !sharing.address }),
        addresses.map(([each, adapter]) =>
          button(`${each} (${adapter})`, () => share(each), { pressed: sharing.address === each }),
        ),
      ),
      reportsSwitch(),
      sharing.url && [
        code("phone"),
        h("p", {}, t("Phones: {url}", { url: `${sharing.url}phone` })),
        h("p", {}, t("TV: {url}", { url: `${sharing.url}tv` })),
        h(
          "p.hint",
          {},
          t(
            "If a phone cannot connect, try another address, and check that it is not on a guest network or a VPN.",
          ),
        ),
        h("details", {}, h("summary", {}, t("The game master's key, for your own tablet")), code("master")),
      ],
      live.state.reports.allowed && seatsView(),
    ];
  }

  if (await attempt(async () => (sharing = await get("sharing"))))
    openDialog({ title: t("TV and phones"), body });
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
