// What stands between a phone and the laptop, and what to try when none gets through.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { foldedView, hintView } from "./blocks.js";
import { button } from "./controls.js";

const PATIENCE_MS = 30_000;

/**
 * When each address was first offered.
 * @type {Map<string, number>}
 */
const offeredAt = new Map();

/** @param {...string} steps */
export function instructionsView(...steps) {
  const items = steps.map((step) => h("li", {}, step));
  return h("ol.instructions", {}, items);
}

/** A button for each of this machine's addresses. @param {Door} door @param {(to: string) => unknown} open */
export function addressButtons(door, open) {
  return Object.entries(door.addresses).map(([each, adapter]) =>
    button(`${each} (${adapter})`, () => open(each), { pressed: door.address === each }),
  );
}

/** Windows asks as soon as a door is opened, so this shows beforehand too. @param {Door} door */
export function firewallHintView({ on_windows }) {
  return (
    on_windows &&
    hintView(
      t(
        "Windows may ask whether to let Python through its firewall, perhaps behind this window. Allow it, on public networks too if Windows calls this Wi-Fi public. It asks only once.",
      ),
    )
  );
}

/** What to try. It is folded away, unless half a minute has passed with no phone. @param {Door} door */
export function whatToTryView(door) {
  if (!door.url) return null;
  const since = offeredAt.get(door.url) ?? Date.now();
  offeredAt.set(door.url, since);
  const cures = instructionsView(...curesFor(door));
  if (door.reached || Date.now() - since < PATIENCE_MS)
    return foldedView(t("If a phone cannot connect"), cures);
  return h("div.card", { role: "status" }, h("b", {}, t("No phone has got through yet. Try these:")), cures);
}

/** @param {Door} door */
function curesFor({ addresses, on_windows }) {
  return [
    t("Put the phone on this laptop's Wi-Fi, and switch off any VPN on both."),
    on_windows
      ? t(
          "In Windows Security, open Firewall & network protection, then Allow an app through firewall, then Change settings. Tick every Python line, with its Private and Public boxes. That needs an administrator.",
        )
      : t("If this laptop has a firewall, let Python take incoming connections."),
    ...(Object.keys(addresses).length > 1 ? [t("Choose another of the addresses, and scan again.")] : []),
    t("A guest network keeps devices apart. Put the laptop and the phones on one phone's hotspot instead."),
  ];
}
