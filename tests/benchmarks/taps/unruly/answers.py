"""Which answer to a question says what happened."""

import math

from rules.game.fighter import BUMP_IN
from rules.geometry import turn
from rules.table import Side
from tests.benchmarks.taps.unruly.careful import plight_in
from tests.benchmarks.taps.unruly.orders import READING_DEG, READING_IN, pose_of
from tests.benchmarks.taps.unruly.sitting import models_of


def is_true(command, careful, calls, state):
    """`calls` has how the players' own dice for the horde's charges fell. A model's id is its marker."""
    match command:
        case {"do": "slay", "id": model, "by": by} | {"what": "dead", "subject": model, "actor": by}:
            return careful[model].removed and by in (careful.killer_of(model), None)
        case {"do": "set_fate", "id": model, "fate": fate} | {"do": "mark", "subject": model, "what": fate}:
            return _has_met(careful[model], fate)
        case {"do": "knock_down", "ids": models}:
            return all(_has_met(careful[model], "down") for model in models)
        case {"do": "set_fight", "hero": hero, "zombie": zombie, "engaged": engaged}:
            return careful.are_fighting(hero, zombie) == engaged
        case {"do": "charged_home", "id": zombie, "target": hero}:
            return careful.are_fighting(hero, zombie)
        case {"do": "begin_fights", "pairs": pairs}:
            return all(careful.are_fighting(*pair) for pair in pairs)
        case {"do": "call_charge", "id": zombie, "made_it": made_it}:
            return calls.get(zombie) is made_it
        case {"do": "made_its_move", "id": zombie}:
            shown = models_of(state)[zombie]
            has_moved = math.dist((shown["x"], shown["y"]), careful[zombie].pose.at) > BUMP_IN
            return has_moved and _is_known(zombie, careful, state)
        case {"do": "count_move", "id": hero, "last_round": False}:  # nobody at this table moves late
            is_this_rounds = careful.game.round == state["round"] and hero not in careful.early
            return is_this_rounds and careful[hero].has_moved
        case {"do": "take_table", "markers": models}:
            return all(_is_known(model, careful, state) and careful.plight(model) for model in models)
        case {"do": "dismiss", "markers": models}:
            return all(
                _is_known(model, careful, state) and not corrections(model, careful, state)
                for model in models
            )
    return False


def _has_met(fighter, fate):
    if fighter.removed:
        return fate == "dead"
    if fate == "turns":
        return fighter.side is Side.ZOMBIE
    return fate == ("down" if fighter.down else "stands")


def corrections(model, careful, state):
    """The gestures that would put right a free model which the camera has lost, and is otherwise as shown."""
    shown = models_of(state).get(model)
    if not shown or shown["seen"] or not (_is_known(model, careful, state) and careful.is_free(model)):
        return []
    true, gestures = careful[model].pose, []
    if math.dist(true.at, pose_of(shown).at) > READING_IN:
        gestures.append({"do": "move_to", "id": model, "x": true.x, "y": true.y})
    if abs(turn(true.facing, shown["facing"])) > READING_DEG:
        gestures.append({"do": "face", "id": model, "facing": true.facing})
    return gestures


def _is_known(model, careful, state):
    return careful.plight(model) == plight_in(state, model)
