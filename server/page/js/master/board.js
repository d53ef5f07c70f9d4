// The game master's table: models can be tapped, dragged, turned, and moved with the keys.

import { send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { live } from "../core/live.js";
import { change } from "../core/screen.js";
import { ahead, bearing, placed, shifted, spotOf } from "../table/geometry.js";
import { arrowStep, gestureHandler } from "../table/gestures.js";
import { mapView, viewpoint } from "../table/map.js";
import { baseView } from "../table/models.js";
import { extentOf, gameLayers, movesLeft } from "../table/overlay.js";
import { attention, closeup, probe, select } from "./attention.js";

const HANDLE_AT = 2.4;
const KEY_STEP = 1;

/** @param {...Child} extraLayers */
export function boardView(...extraLayers) {
  const { held, selected } = attention;
  const models = live.state.models.map((model) =>
    model.id === held?.id ? { ...model, ...held, engaged_with: [] } : model,
  );
  const chosen = models.find(({ id }) => id === selected);
  const next = nextMove();
  const layers = gameLayers(
    { ...live.state, models },
    {
      closeup: closeup(),
      probe: probe(),
      selected: selected ?? next?.id,
      spotlit: chosen?.side === "zombie" ? chosen.id : next?.id,
      propsOf,
    },
  );
  const options = {
    picture: live.picture,
    focus: next && extentOf(next, models),
    gesture: { tap: tapTable },
  };
  return mapView(live.state.layout, options, extraLayers, ...layers, chosen && turnHandle(chosen));
}

/** The next zombie's order, for a game master who moves the horde alone. */
export function nextMove() {
  return attention.oneAtATime && live.state.phase === "horde_move" ? movesLeft(live.state)[0] : undefined;
}

/** The arrow keys move the selected model. @param {KeyboardEvent} event */
export function nudgeSelected(event) {
  const model = live.state.models.find(({ id }) => id === attention.selected);
  const step = model && arrowStep(event, viewpoint.quarters);
  if (step) void send({ do: "nudge", id: model.id, east: KEY_STEP * step[0], north: KEY_STEP * step[1] });
}

/**
 * Sends the end of a drag. The model stays in the hand until the game has it in its new place.
 * @param {Command} command
 */
async function putDown(command) {
  const { held } = attention;
  await send(command);
  if (attention.held === held) change(attention, { held: null });
}

/** @param {Point} at */
function tapTable([x, y]) {
  const { placing, selected, spot } = attention;
  const { models, layout } = live.state;
  const model = models.find(({ id }) => id === selected);
  if (placing === "zombie")
    void send({
      do: "add_zombie",
      at: { x, y, facing: bearing([x, y], [layout.width / 2, layout.depth / 2]) },
    });
  else if (placing && model) {
    select(model.id);
    void send({ do: "move_to", id: model.id, x, y });
  } else change(attention, { selected: null, spot: selected || spot ? null : [x, y] });
}

/** @param {Model} model */
function propsOf(model) {
  /** @param {Point} at @param {Point} from */
  function dragged(at, from) {
    const [x, y] = shifted(spotOf(model), from, at);
    return { x, y };
  }

  const onpointerdown = gestureHandler({
    tap: () => select(attention.selected === model.id ? null : model.id),
    drag: (at, from) => (attention.held = { id: model.id, facing: model.facing, ...dragged(at, from) }),
    drop: (at, from) => putDown({ do: "move_to", id: model.id, ...dragged(at, from) }),
  });
  return { onpointerdown, role: "button", "aria-label": model.name };
}

/** @param {Model} model */
function turnHandle(model) {
  const onpointerdown = gestureHandler({
    drag: (at) =>
      (attention.held = { id: model.id, x: model.x, y: model.y, facing: bearing(spotOf(model), at) }),
    drop: (at) => putDown({ do: "face", id: model.id, facing: bearing(spotOf(model), at) }),
  });
  const at = ahead(spotOf(model), model.facing, HANDLE_AT);
  return [
    baseView(model, spotOf(model), model.facing),
    h("circle.handle", { transform: placed(at), r: 0.55, onpointerdown }),
  ];
}
