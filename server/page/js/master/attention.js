// What the game master is looking at: a model, or a spot on the table.

import { get } from "../core/api.js";
import { live, Lookup } from "../core/live.js";
import { change } from "../core/screen.js";

export const attention = {
  /** @type {string | null} */
  selected: null,
  /** @type {Point | null} */
  spot: null,
  /** What the next tap on the table puts down. @type {"selected" | "zombie" | null} */
  placing: null,
  /** A model in mid-drag. @type {(Pose & { id: string }) | null} */
  held: null,
  oneAtATime: false,
  /** The phase in which the large button has given its warning. */
  warnedAt: "",
  /** The panel's. @type {"now" | "horde" | "scores"} */
  tab: "now",
};

/** @type {Lookup<Closeup>} */
const closeups = new Lookup();
/** @type {Lookup<Probe>} */
const probes = new Lookup();

/** @param {string | null} id */
export function select(id) {
  change(attention, { selected: id, spot: null, placing: null });
}

/** @param {typeof attention.tab} tab */
export function openTab(tab) {
  select(null);
  change(attention, { tab });
}

/**
 * Whether this tab is open, with no close-up over it.
 * @param {typeof attention.tab} tab
 */
export function showsTab(tab) {
  return attention.tab === tab && !attention.selected && !attention.spot;
}

export function closeup() {
  const id = attention.selected;
  return id ? closeups.read(id, live.state.version, () => get(`models/${encodeURIComponent(id)}`)) : null;
}

/** Who would hear a hero who is being dragged, one at the tapped spot, or the selected one. */
export function probe() {
  const { held, spot } = attention;
  const hero = live.state.models.find(({ id, side }) => id === held?.id && side === "hero");
  const at = hero && held ? [held.x, held.y] : spot;
  if (!at) return closeup()?.notice ?? null;
  const [x, y] = at.map((inches) => inches.toFixed(1));
  return probes.read(hero?.id ?? "spot", [x, y, live.state.version], () =>
    get("probe", { x, y, hero: hero?.id ?? "" }),
  );
}
