"""An order as directions that a ruler can follow: so far along a line, and so far to one side of it.

The line runs to the prey, or along a shambler's own heading. The route's length and the names of obstacles
are left to the reason, since they don't say where a move ends.
"""

import math
from collections.abc import Mapping

from rules.geometry import ahead, bearing, turn
from rules.horde.charge import BEST_ROLL
from rules.orders import Action, Hindrance, Order
from rules.table import ModelId, Pose
from server.words.language import N_, inches, say
from server.words.names import Namer

Places = Mapping[ModelId, Pose]
"""Where the models stand before the orders are carried out."""

_STEP_IN = 0.5
"""Nobody measures finer than this with a zombie in one hand."""
_STAYS = {
    Action.FIGHT: N_("Fights on"),
    Action.DOWN: N_("Stays down"),
    Action.PLAYER: N_("Player moves it"),
}
_FACES = N_("front"), N_("right flank"), N_("rear"), N_("left flank")


def instruction(order: Order, places: Places, name: Namer = str) -> str:
    """What to do with the model, in a few words."""
    if order.action in _STAYS:
        return say(_STAYS[order.action])
    if order.target is None:
        return _shamble(order, places[order.id].facing)
    # A preview can outlive its prey by a moment, after an undo. Every hunter ends up facing its prey.
    prey = places.get(order.target) or Pose(*ahead(order.end.at, order.facing, 1), order.facing + 180)
    target = name(order.target)
    if order.ends_in_contact:
        return _charge(order, prey, target)
    if order.action is not Action.CHARGE:
        return _hunt(order, prey, target) or say("Stay, facing {target}", target=target)
    if order.is_called:
        return say("Stumble the higher die toward {target}", target=target)
    legs = _hunt(order, prey, target)
    return say("Stumble {legs}", legs=legs) if legs else say("Stay, facing {target}", target=target)


def face_charged(order: Order, prey: Pose) -> str:
    """The side of its prey against which a charge ends."""
    quarter_turns = round(turn(prey.facing, bearing(prey.at, order.end.at)) / 90)
    return say(_FACES[quarter_turns % len(_FACES)])


def _charge(order: Order, prey: Pose, target: str) -> str:
    if (order.needs or 0) > BEST_ROLL:
        return say("Charge {target}, needs {needs}+", target=target, needs=order.needs)
    face = face_charged(order, prey)
    if order.reached:
        return say("Charge {target}, {face}", target=target, face=face)
    return say("Charge {target}, {face}, needs {needs}+", target=target, face=face, needs=order.needs)


def _hunt(order: Order, prey: Pose, target: str) -> str:
    """The directions for a move toward prey. Empty if it hardly moves."""
    along, aside = _legs(order, bearing(order.path[0], prey.at))
    if not along:
        return say("{legs}, facing {target}", legs=_sideways(aside), target=target) if aside else ""
    template = N_("{length} toward {target}") if along > 0 else N_("{length} away from {target}")
    return _both(say(template, length=inches(abs(along)), target=target), _sideways(aside))


def _shamble(order: Order, heading: float) -> str:
    along, aside = _legs(order, heading)
    template = N_("{length} straight on") if along > 0 else N_("{length} back")
    legs = _both(say(template, length=inches(abs(along))) if along else "", _sideways(aside))
    if order.hindrance is Hindrance.TABLE_EDGE:
        return say("{legs}, face the centre", legs=legs) if legs else say("Face the centre")
    return legs or say("Stay")


def _legs(order: Order, line: float) -> tuple[float, float]:
    """How far the move goes along a bearing, and how far to the right of it."""
    start, end = order.path[0], order.path[-1]
    length, angle = math.dist(start, end), math.radians(bearing(start, end) - line)
    return _rounded(length * math.cos(angle)), _rounded(length * math.sin(angle))


def _rounded(leg: float) -> float:
    return 0 if abs(leg) < _STEP_IN else round(leg / _STEP_IN) * _STEP_IN


def _sideways(right: float) -> str:
    template = N_("{length} right") if right > 0 else N_("{length} left")
    return say(template, length=inches(abs(right))) if right else ""


def _both(along: str, aside: str) -> str:
    if along and aside:
        return say("{along}, {aside}", along=along, aside=aside)
    return along or aside
