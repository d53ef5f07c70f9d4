// Models, drawn the size of their markers with the number inside, and their players' names beside them.

import { h } from "../core/dom.js";
import { ahead, bearing, distance, placed, pointsText, spotOf } from "./geometry.js";
import { boxRound, labelBeside } from "./labels.js";
import { glyph, label, upright } from "./map.js";

export const TOKEN_RADIUS = 0.86;
const APART_IN_A_FIGHT = 1.6;
const LEGIBLY_APART = 1.4;
/** Where to try a fighting zombie: so many inches farther off, and so many degrees aside. */
const STEPS_BACK = [0, 0.8, 1.6];
const SWERVES = [0, 20, -20, 40, -40, 60, -60];
const MM_PER_INCH = 25.4;
const LONGEST_NAME = 14;
/** In ems, of the widest type that a browser is likely to have. */
const LETTER_EMS = { narrow: 0.42, usual: 0.74, wide: 1.1 };
const NAME_HEIGHT = 0.85;
/** A name may end up nearer to such a neighbour than to its own model, so it also gives the marker. */
const MISTAKABLE_WITHIN = 6;

/** @typedef {import("./labels.js").Box} Box */

/**
 * Gives a function that tells where a model is drawn. Bases in a fight touch, so each zombie is drawn stood
 * off, where it covers nobody.
 * @param {Model[]} models
 */
function placesOf(models) {
  const fighting = models.filter(({ side, engaged_with }) => side === "zombie" && engaged_with.length);
  const places = new Map(
    models.filter((model) => !fighting.includes(model)).map((model) => [model.id, spotOf(model)]),
  );
  for (const zombie of fighting) {
    const hero = places.get(zombie.engaged_with[0]) ?? spotOf(zombie);
    const away = bearing(hero, spotOf(zombie));
    const gap = Math.max(APART_IN_A_FIGHT, distance(hero, spotOf(zombie)));
    const spots = STEPS_BACK.flatMap((more) =>
      SWERVES.map((swerve) => ahead(hero, away + swerve, gap + more)),
    );
    const isFree = (/** @type {Point} */ spot) =>
      [...places.values()].every((other) => distance(spot, other) > LEGIBLY_APART);
    places.set(zombie.id, spots.find(isFree) ?? spots[0]);
  }
  return (/** @type {Model} */ model) => places.get(model.id) ?? spotOf(model);
}

/** @param {Model[]} models */
export function tokenBoxes(models) {
  const drawnAt = placesOf(models);
  return models.map((model) => boxRound(drawnAt(model), TOKEN_RADIUS));
}

/**
 * @param {Model[]} models @param {(model: Model) => Props} [propsOf]
 * @param {Box[]} [taken] what the names must keep off
 */
export function modelsView(models, propsOf = () => ({}), taken = tokenBoxes(models)) {
  const drawnAt = placesOf(models);
  const zombies = models.filter(({ side }) => side === "zombie");
  const heroes = models.filter(({ side }) => side === "hero");
  return [
    h(
      "g",
      {},
      models.map((model) => model.side === "hero" && fightsView(model, models, drawnAt)),
    ),
    namesView(models, drawnAt, taken),
    h(
      "g",
      {},
      [...zombies, ...heroes].map((model) => modelView(model, drawnAt(model), propsOf(model))),
    ),
  ];
}

/** The true base, with a tick at its front. @param {Model} model @param {Point} at @param {number} facing */
export function baseView(model, at, facing) {
  const half = model.base_mm / MM_PER_INCH / 2;
  const base = h("rect", {
    x: -half,
    y: -half,
    width: 2 * half,
    height: 2 * half,
    rx: model.round_base ? half : 0,
  });
  return h("g.base", { transform: placed(at, facing) }, base, noseView());
}

/** Where the camera sees a model that belongs elsewhere. @param {Model[]} models */
export function straysView(models) {
  const drawnAt = placesOf(models);
  return models.map(
    (model) =>
      model.lies &&
      h(
        "g.stray",
        {},
        h("polyline", { points: pointsText([spotOf(model.lies), drawnAt(model)]) }),
        h("circle", { transform: placed(spotOf(model.lies)), r: TOKEN_RADIUS }),
      ),
  );
}

function noseView() {
  return h("path.nose", { d: "M-.42 -.74L0 -1.28L.42 -.74z" });
}

/** @param {Model} model @param {Point} at @param {Props} props */
function modelView(model, at, props) {
  const states = /** @type {const} */ (["down", "unsure", "steered", "fleeing"]).filter(
    (state) => model[state],
  );
  const marks = [props.class].flat();
  const number = model.marker.replace("Z", "");
  return h(
    "g.model",
    {
      ...props,
      key: model.id,
      "data-id": model.id,
      class: [model.side, ...states, model.lies && "ghostly", props.class].flat(),
    },
    h(
      "g",
      { transform: placed(at, model.facing) },
      h("circle.halo", { r: 1.25 }),
      noseView(),
      h("circle.disc", { r: TOKEN_RADIUS }),
    ),
    upright(
      at,
      label(number, number.length > 2 && "long"),
      model.down && h("path.struck", { d: "M-.7 .5L.7 -.5" }),
      model.tokens > 0 && badge("infected", [0.85, -0.75], label(model.tokens)),
      (model.unsure || model.fleeing) && badge("doubt", [-0.85, -0.75], label(model.fleeing ? "!" : "?")),
      marks.includes("hears") && badge("ear", [0.85, -0.75], glyph("follow_noise", 0.7)),
      marks.includes("noisy") && badge("noise", [-0.85, 0.75], glyph("follow_noise", 0.7)),
    ),
  );
}

/** @param {string} kind @param {Point} offset @param {Tag} content */
export function badge(kind, [x, y], content) {
  return h("g.badge", { class: kind, transform: `translate(${x} ${y})` }, h("circle", { r: 0.5 }), content);
}

/** @param {Model[]} models @param {(model: Model) => Point} drawnAt @param {Box[]} taken */
function namesView(models, drawnAt, taken) {
  const named = models.filter(({ name, marker }) => name !== marker);
  const views = named.map((model) => {
    const mistakable = named.some(
      (other) => other !== model && distance(spotOf(other), spotOf(model)) < MISTAKABLE_WITHIN,
    );
    // A namesake's name ends in its marker, which goes in front so that it is not cut off.
    const own = model.name.replace(` (${model.marker})`, "");
    const name = shortName(own);
    return nameView(
      mistakable || own !== model.name ? `${model.marker} ${name}` : name,
      drawnAt(model),
      taken,
    );
  });
  // Lines first, so that none strikes a name out.
  return h(
    "g.names",
    {},
    views.map(([line]) => line),
    views.map(([, plate]) => plate),
  );
}

/** @param {string} name */
function shortName(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** @param {string} name @param {Point} at @param {Box[]} taken */
function nameView(name, at, taken) {
  const width = NAME_HEIGHT * [...name].reduce((sum, letter) => sum + emsOf(letter), 0.2);
  const height = NAME_HEIGHT + 0.2;
  const plate = h("rect", { x: -width / 2, y: -height / 2, width, height, rx: 0.3 });
  return labelBeside(boxRound(at, TOKEN_RADIUS), [width, height], taken, [plate, label(name)]);
}

/** @param {string} letter */
function emsOf(letter) {
  if (/[ijlłtfrI .,'-]/.test(letter)) return LETTER_EMS.narrow;
  return /[mwMW…]/.test(letter) ? LETTER_EMS.wide : LETTER_EMS.usual;
}

/** @param {Model} hero @param {Model[]} models @param {(model: Model) => Point} drawnAt */
function fightsView(hero, models, drawnAt) {
  const enemies = models.filter(({ id }) => hero.engaged_with.includes(id));
  return enemies.map((enemy) => h("polyline.fight", { points: pointsText([spotOf(hero), drawnAt(enemy)]) }));
}
