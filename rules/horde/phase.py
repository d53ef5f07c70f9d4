"""One movement phase: chargers, then walkers, then shamblers, each planned round those that went before."""

from collections.abc import Iterator
from dataclasses import replace

from rules.horde.charge import BEST_ROLL, charge, roll_needed
from rules.horde.crowd import Crowd
from rules.horde.room import Room
from rules.horde.scenery import Scenery
from rules.horde.senses import first_urges
from rules.horde.shamble import shamble
from rules.horde.waits import with_waits
from rules.horde.walk import walk
from rules.orders import Action, NoCharge, Order
from rules.table import Model, Table, by_number


def plan_horde(table: Table, carried_out: tuple[Order, ...] = ()) -> tuple[Order, ...]:
    """An order for every zombie, listed in the order in which to move them.

    `table` is as the phase began. Orders already `carried_out` come first and unchanged, and the others
    are planned round where those zombies now stand.
    """
    done = {order.id for order in carried_out}
    zombies = sorted((z for z in table.zombies if z.id not in done), key=lambda zombie: by_number(zombie.id))
    stays = {z.id: Order(z.id, action, (z.pose.at,), z.pose.facing) for z in zombies if (action := _stays(z))}
    moves = _Phase(table, carried_out).moves([zombie for zombie in zombies if zombie.id not in stays])
    return (*carried_out, *with_waits(table, list(moves)), *stays.values())


def _stays(zombie: Model) -> Action | None:
    if zombie.down:
        return Action.DOWN
    if zombie.engaged_with:
        return Action.FIGHT
    return Action.PLAYER if zombie.controlled else None


class _Phase:
    def __init__(self, table: Table, carried_out: tuple[Order, ...]) -> None:
        self._table, self._rules = table, table.house_rules
        self._models = {model.id: model for model in table.models}
        self._scenery, self._crowd = Scenery(table), Crowd(table.models)
        for order in carried_out:
            if order.id in self._models:
                self._crowd.carry_out(order)

    def moves(self, zombies: list[Model]) -> Iterator[Order]:
        """The zombies come sorted by number, which settles ties."""
        urges = first_urges(self._table, zombies, self._scenery)
        hunts = [(urge, self._models[urge.target]) for urge in urges if urge.target is not None]
        walks = []
        for urge, prey in sorted(hunts, key=lambda hunt: hunt[0].distance or 0):
            order = self._try_charge(urge, prey)
            if order.action is Action.CHARGE:
                yield self._moved(order)
            else:
                walks.append((order, prey))
        for urge, prey in walks:
            yield self._moved(walk(self._room(urge), urge, prey, self._rules.zombie_move))
        for urge in urges:
            if urge.action is Action.SHAMBLE:
                yield self._moved(shamble(self._room(urge), urge, self._rules.zombie_move))

    def _try_charge(self, urge: Order, prey: Model) -> Order:
        if urge.action is not Action.ADVANCE:
            return urge  # the sheet lets a zombie follow a noise, but not charge it
        needs = roll_needed(urge.distance or 0, self._rules.zombie_move)
        if needs > BEST_ROLL:
            return replace(urge, no_charge=NoCharge.TOO_FAR)
        return charge(self._room(urge), urge, self._models[urge.id], prey, needs, self._rules)

    def _room(self, urge: Order) -> Room:
        return Room(self._scenery, self._crowd, urge.id)

    def _moved(self, order: Order) -> Order:
        self._crowd.carry_out(order)
        return order
