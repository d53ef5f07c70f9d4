// Letting a TV and the players' phones look.

import { address, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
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
          ? t("Share on the local network, by this address. Phones can only look.")
          : t("This machine is on no network. Join the players' Wi-Fi first."),
      ),
      buttonRow(
        button(t("Off"), () => share(null), { pressed: !sharing.address }),
        addresses.map(([each, adapter]) =>
          button(`${each} (${adapter})`, () => share(each), { pressed: sharing.address === each }),
        ),
      ),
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
    ];
  }

  if (await attempt(async () => (sharing = await get("sharing"))))
    openDialog({ title: t("TV and phones"), body });
}
