"""An order in words. Every template is a whole sentence or label, so that it can be translated as one."""

from rules.orders import Action, Hindrance, NoCharge, Order

_STAYS = {
    Action.FIGHT: ("Fights on", "Is in a fight, and stays."),
    Action.DOWN: ("Stays down", "Is knocked down, and stays."),
    Action.PLAYER: ("Player moves it", "Is steered by a player."),
}
_SEES = {
    None: "Sees {target} {distance} away.",
    NoCharge.TOO_FAR: "Sees {target} {distance} away, too far to charge.",
    NoCharge.NO_FREE_FACE: "Sees {target} {distance} away, but has no free face to charge.",
    NoCharge.NO_RUN: "Sees {target} {distance} away, but has no clear run for a charge.",
}
_CHARGES = "Sees {target} {distance} away and charges, needing {needs}."
_HEARS = "Hears {target} {distance} away outside its arc, and can't charge what it can't see."
_HEARS_HIDDEN = "Hears {target} {distance} away behind the {hidden_by}, and can't charge what it can't see."
_SENSES_NOBODY = "Sees and hears nobody."
_TIE = "Ties with {tied_with}, but {target} has the lower number."
_TIE_WITH_HEARD = "Ties with {tied_with}, but seen comes before heard, and then the lower number."
_ARRIVES = "Rolls {roll}, and gets there."
_STUMBLES = "Rolls {roll}, so stumbles {length}."
_STUMBLES_NOWHERE = "Rolls {roll}, and has no room to stumble."
_WALKS = {
    None: "Walks {length}.",
    Hindrance.NO_ROOM: 'Walks {length}, and stops to keep 1" from other models.',
    Hindrance.NO_WAY: "Has no way through, so walks {length} to get as near as it can.",
    Hindrance.TABLE_EDGE: "Walks {length} to the table's edge, and turns to face the centre.",
}
_STRAIGHT_ON = "Walks {length} straight on."
_STANDS = {
    None: "Stays where it is.",
    Hindrance.NO_ROOM: 'Stays, as every spot farther on is within 1" of another model.',
    Hindrance.NO_WAY: "Stays, as it has no way through.",
    Hindrance.TABLE_EDGE: "Is at the table's edge, so turns to face the centre.",
}
_ROUND_TERRAIN = {
    "left": "Walks {length}, going round the {obstacle} on the left.",
    "right": "Walks {length}, going round the {obstacle} on the right.",
}
_ROUND_MODEL = {
    "left": "Walks {length}, going round {obstacle} on the left.",
    "right": "Walks {length}, going round {obstacle} on the right.",
}


def reason(order: Order) -> str:
    """What the zombie sensed, how a tie was broken if there was one, and what it does about it."""
    if order.action in _STAYS:
        return _STAYS[order.action][1]
    templates = (_senses(order), _tie(order), _roll(order) if order.action is Action.CHARGE else _move(order))
    return " ".join(_fill(template, order) for template in templates if template)


def instruction(order: Order) -> str:
    """What to do with the model, in a few words."""
    return _STAYS[order.action][0] if order.action in _STAYS else _fill(_label(order), order)


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'


def _fill(template: str, order: Order) -> str:
    return template.format(
        target=order.target,
        distance=inches(order.distance or 0),
        length=inches(order.length),
        needs=order.needs,
        roll=sum(order.dice or ()),
        hidden_by=order.hidden_by,
        tied_with=", ".join(order.tied_with),
        obstacle=order.detour and order.detour.obstacle,
    )


def _moves(order: Order) -> bool:
    return len(order.path) > 1


def _senses(order: Order) -> str:
    if order.action is Action.FOLLOW_NOISE:
        return _HEARS_HIDDEN if order.hidden_by else _HEARS
    if order.action is Action.ADVANCE:
        return _SEES[order.no_charge]
    return _CHARGES if order.action is Action.CHARGE else _SENSES_NOBODY


def _tie(order: Order) -> str | None:
    if not order.tied_with:
        return None
    by_sight = order.target in order.sees and not set(order.tied_with) <= set(order.sees)
    return _TIE_WITH_HEARD if by_sight else _TIE


def _roll(order: Order) -> str | None:
    if order.reached is None:
        return None
    if order.reached:
        return _ARRIVES
    return _STUMBLES if _moves(order) else _STUMBLES_NOWHERE


def _move(order: Order) -> str:
    if not _moves(order):
        return _STANDS[order.hindrance]
    if order.detour and order.hindrance in (None, Hindrance.NO_ROOM):
        return (_ROUND_TERRAIN if order.detour.is_terrain else _ROUND_MODEL)[order.detour.side]
    return _STRAIGHT_ON if order.action is Action.SHAMBLE and not order.hindrance else _WALKS[order.hindrance]


def _label(order: Order) -> str:
    if order.action is Action.CHARGE and order.reached is not False:
        return "Charge {target}" if order.reached else "Charge {target}, needs {needs}+"
    if order.action is Action.SHAMBLE:
        return _shamble_label(order)
    if not _moves(order):
        return "Stay, facing {target}"
    return "Stumble {length} toward {target}" if order.action is Action.CHARGE else "{length} toward {target}"


def _shamble_label(order: Order) -> str:
    if order.hindrance is Hindrance.TABLE_EDGE:
        return "{length} on, then face the centre" if _moves(order) else "Face the centre"
    if not _moves(order):
        return "Stay"
    if order.detour:
        return "{length} round the {obstacle}" if order.detour.is_terrain else "{length} round {obstacle}"
    return "{length} straight on"
