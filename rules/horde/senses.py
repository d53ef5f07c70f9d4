"""What each zombie sees and hears as the phase begins, and so whom it hunts."""

from collections.abc import Sequence

import numpy as np

from rules.frozen import replace
from rules.geometry import Floats, square_gaps
from rules.horde.crowd import Crowd
from rules.horde.scenery import scenery_of
from rules.horde.sight import NO_SCREEN, look
from rules.orders import Action, Order
from rules.table import Model, ModelId, Table, by_number

_DIGITS = 8  # distances that agree this far are equal, whatever rounding did to them


def first_urges(table: Table, zombies: Sequence[Model]) -> list[Order]:
    """For each zombie, an order to advance, follow a noise or shamble, which has no path yet."""
    party = sorted(table.heroes, key=lambda hero: by_number(hero.id))
    horde, heroes = Crowd(zombies), Crowd(party)
    rules, scenery = table.house_rules, scenery_of(table)
    gaps = _gaps(horde, heroes)
    seen, screens = look(horde, heroes, scenery.screens, rules.all_round_sight)
    heard = (gaps <= rules.hearing) & np.array([hero.noisy for hero in party], bool)
    urges = []
    nearest_first = gaps.argsort(kind="stable").tolist()
    for row, zombie in enumerate(zombies):
        sees, hears = (
            {heroes.ids[hero]: float(gaps[row, hero]) for hero in nearest_first[row] if sensed[row, hero]}
            for sensed in (seen, heard)
        )
        urge = _urge(zombie, sees, hears, rules.sight_first)
        if zombie.prey in heroes.rows:
            urge = _overruled(urge, zombie.prey, float(gaps[row, heroes.rows[zombie.prey]]))
        screen = NO_SCREEN if urge.target is None else screens[row, heroes.rows[urge.target]]
        if screen != NO_SCREEN:
            urge = replace(urge, hidden_by=scenery.screens.each[screen].terrain.name)
        urges.append(urge)
    return urges


def remembered_urge(order: Order, zombie: Model) -> Order:
    """The urge that an earlier order came from, for the zombie as it now stands."""
    hunts = Action.ADVANCE if order.target in order.sees else Action.FOLLOW_NOISE
    return Order(
        zombie.id,
        hunts if order.target else Action.SHAMBLE,
        (zombie.pose.at,),
        zombie.pose.facing,
        target=order.target,
        distance=order.distance,
        sees=order.sees,
        hears=order.hears,
        tied_with=order.tied_with,
        overruled=order.overruled,
        hidden_by=order.hidden_by,
    )


def _overruled(urge: Order, prey: ModelId, distance: float) -> Order:
    action = Action.ADVANCE if prey in urge.sees else Action.FOLLOW_NOISE
    return replace(urge, action=action, target=prey, distance=distance, tied_with=(), overruled=True)


def _gaps(horde: Crowd, heroes: Crowd) -> Floats:
    offsets = heroes.centres - horde.centres[:, None]
    return square_gaps(*np.broadcast_arrays(offsets, horde.fronts[:, None], heroes.fronts)).round(_DIGITS)


def _urge(zombie: Model, sees: dict[ModelId, float], hears: dict[ModelId, float], sight_first: bool) -> Order:
    idle = Order(zombie.id, Action.SHAMBLE, (zombie.pose.at,), zombie.pose.facing)
    choice = sees if sight_first and sees else sees | hears
    if not choice:
        return idle
    distance = min(choice.values())
    # The seen are listed before the heard, and each by number, which is how a tie is broken.
    prey, *tied = (hero for hero, gap in choice.items() if gap == distance)
    return replace(
        idle,
        action=Action.ADVANCE if prey in sees else Action.FOLLOW_NOISE,
        target=prey,
        distance=distance,
        sees=tuple(sees),
        hears=tuple(hears),
        tied_with=tuple(tied),
    )
