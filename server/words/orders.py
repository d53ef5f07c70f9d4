"""Why a zombie does what it does. Every template is a whole sentence, so that it can be translated as one."""

from rules.horde.charge import BEST_ROLL
from rules.orders import Action, Hindrance, NoCharge, Order
from server.words.language import N_, inches, listing, say
from server.words.names import Namer
from server.words.shipped import terrain_name

_STAYS = {
    Action.FIGHT: N_("Is in a fight, and stays."),
    Action.DOWN: N_("Is knocked down, and stays."),
    Action.PLAYER: N_("Is steered by a player."),
}
_SEES = {
    None: N_("Sees {target} {distance} away."),
    NoCharge.TOO_FAR: N_("Sees {target} {distance} away, too far to charge."),
    NoCharge.NO_FREE_FACE: N_("Sees {target} {distance} away, but has no free face to charge."),
    NoCharge.PREY_FLED: N_("Sees {target}, who has fled."),
    NoCharge.NO_RUN: N_("Sees {target} {distance} away, but has no clear run for a charge."),
}
_CHARGES = N_("Sees {target} {distance} away and charges, needing {needs}.")
_HEARS = N_("Hears {target} {distance} away outside its arc, and can't charge what it can't see.")
_HEARS_HIDDEN = N_(
    "Hears {target} {distance} away behind the {hidden_by}, and can't charge what it can't see."
)
_SENT = N_("Is sent after {target}, {distance} away, by the game master.")
_CHASES = N_("Charges {target}, who has fled out of reach.")
_SENSES_NOBODY = N_("Sees and hears nobody.")
_TIE = N_("Ties with {tied_with}, but {target} has the lower number.")
_TIE_WITH_HEARD = N_("Ties with {tied_with}, but seen comes before heard, and then the lower number.")
_ARRIVES = N_("Rolls {roll}, and gets there.")
_MAKES_IT = N_("Makes it.")
_FALLS_SHORT = N_("Falls short, and stumbles by the higher die.")
_STUMBLES = N_("Rolls {roll}, so stumbles {length}.")
_STUMBLES_NOWHERE = N_("Rolls {roll}, and has no room to stumble.")
_WALKS = {
    None: N_("Walks {length}."),
    Hindrance.NO_ROOM: N_('Walks {length}, and stops to keep 1" from other models.'),
    Hindrance.NO_WAY: N_("Has no way through, so walks {length} to get as near as it can."),
    Hindrance.TABLE_EDGE: N_("Walks {length} to the table's edge, and turns to face the centre."),
}
_STRAIGHT_ON = N_("Walks {length} straight on.")
_STANDS = {
    None: N_("Stays where it is."),
    Hindrance.NO_ROOM: N_('Stays, as every spot farther on is within 1" of another model.'),
    Hindrance.NO_WAY: N_("Stays, as it has no way through."),
    Hindrance.TABLE_EDGE: N_("Is at the table's edge, so turns to face the centre."),
}
_ROUND_TERRAIN = {
    "left": N_("Walks {length}, going round the {obstacle} on the left."),
    "right": N_("Walks {length}, going round the {obstacle} on the right."),
}
_ROUND_MODEL = {
    "left": N_("Walks {length}, going round {obstacle} on the left."),
    "right": N_("Walks {length}, going round {obstacle} on the right."),
}


def reason(order: Order, name: Namer = str) -> str:
    """What the zombie sensed, how a tie was broken if there was one, and what it does about it."""
    if order.action in _STAYS:
        return say(_STAYS[order.action])
    templates = (_senses(order), _tie(order), _roll(order) if order.action is Action.CHARGE else _move(order))
    return " ".join(_fill(template, order, name) for template in templates if template)


def _fill(template: str, order: Order, name: Namer) -> str:
    return say(
        template,
        target=name(order.target or ""),
        distance=inches(order.distance or 0),
        length=inches(order.length),
        needs=order.needs,
        roll=sum(order.dice or ()),
        hidden_by=terrain_name(order.hidden_by or ""),
        tied_with=listing(map(name, order.tied_with)),
        obstacle=_obstacle(order, name),
    )


def _obstacle(order: Order, name: Namer) -> str | None:
    detour = order.detour
    if detour is None:
        return None
    return terrain_name(detour.obstacle) if detour.is_terrain else name(detour.obstacle)


def _moves(order: Order) -> bool:
    return len(order.path) > 1


def _senses(order: Order) -> str:
    if order.overruled and order.action is not Action.CHARGE:
        return _SENT
    if (order.needs or 0) > BEST_ROLL:
        return _CHASES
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
    if order.is_called:
        return _MAKES_IT if order.reached else _FALLS_SHORT
    if order.reached:
        return _ARRIVES
    return _STUMBLES if _moves(order) else _STUMBLES_NOWHERE


def _move(order: Order) -> str:
    if not _moves(order):
        return _STANDS[order.hindrance]
    if order.detour and order.hindrance in (None, Hindrance.NO_ROOM):
        templates = _ROUND_TERRAIN if order.detour.is_terrain else _ROUND_MODEL
        return templates[order.detour.side]
    return _STRAIGHT_ON if order.action is Action.SHAMBLE and not order.hindrance else _WALKS[order.hindrance]
