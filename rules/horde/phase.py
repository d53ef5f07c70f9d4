"""One movement phase: chargers, then walkers, then shamblers, each planned round those that went before."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import partial

from rules.frozen import replace
from rules.horde.charge import BEST_ROLL, as_rolled, charge, chase, roll_needed
from rules.horde.crowd import Crowd
from rules.horde.room import Room
from rules.horde.scenery import scenery_of
from rules.horde.senses import first_urges, remembered_urge
from rules.horde.shamble import shamble
from rules.horde.waits import with_waits
from rules.horde.walk import walk
from rules.orders import STAYING, Action, NoCharge, Order
from rules.table import Model, ModelId, Side, Table, by_number

_MOVING_ORDER = {
    Action.CHARGE: 0,
    Action.ADVANCE: 1,
    Action.FOLLOW_NOISE: 1,
    Action.SHAMBLE: 2,
    **dict.fromkeys(STAYING, 3),
}


def plan_horde(table: Table) -> tuple[Order, ...]:
    """An order for every zombie, listed in the order in which to move them."""
    return replan(table, (), {zombie.id for zombie in table.zombies})


def replan(
    table: Table, orders: Sequence[Order], changed: Collection[ModelId], *, new_charges: bool = True
) -> tuple[Order, ...]:
    """The `orders` still to be carried out, with new ones for the `changed` zombies.

    Those keep what they sensed when the orders were given, unless their prey is gone or overruled.
    Without `new_charges`, one that was to walk still walks.
    """
    kept = [order for order in orders if order.id not in changed]
    zombies = sorted((z for z in table.zombies if z.id in changed), key=lambda zombie: by_number(zombie.id))
    stays = {
        zombie.id: Order(zombie.id, action, (zombie.pose.at,), zombie.pose.facing)
        for zombie in zombies
        if (action := _stays(zombie))
    }
    phase = _Phase(table, kept, {order.id: order for order in orders}, new_charges)
    plan = [*kept, *phase.moves([zombie for zombie in zombies if zombie.id not in stays]), *stays.values()]
    return tuple(with_waits(table, sorted(plan, key=lambda order: _MOVING_ORDER[order.action])))


def answers_to(table: Table, hero: Model) -> tuple[list[ModelId], list[ModelId], list[Order]]:
    """Were this hero on the table as given: who would hear it, who would see it, and the charges at it."""
    table = replace(table, models=(*(model for model in table.models if model.id != hero.id), hero))
    urges = first_urges(table, [z for z in table.zombies if not _stays(z)])
    hunters = {urge.id for urge in urges if (urge.action, urge.target) == (Action.ADVANCE, hero.id)}
    return (
        [urge.id for urge in urges if hero.id in urge.hears],
        [urge.id for urge in urges if hero.id in urge.sees],
        [order for order in replan(table, (), hunters) if order.action is Action.CHARGE],
    )


def _stays(zombie: Model) -> Action | None:
    if zombie.down:
        return Action.DOWN
    if zombie.engaged_with:
        return Action.FIGHT
    return Action.PLAYER if zombie.controlled else None


class _Phase:
    def __init__(
        self, table: Table, kept: list[Order], earlier: dict[ModelId, Order], new_charges: bool
    ) -> None:
        self._new_charges = new_charges
        self._table = table
        self._rules = table.house_rules
        self._earlier = earlier
        self._models = {model.id: model for model in table.models}
        self._scenery = scenery_of(table)
        if not earlier:
            self._scenery.first_moves = {}
        self._first_moves = self._scenery.first_moves
        self._crowd = Crowd(table.models)
        for order in kept:
            self._crowd.carry_out(order)

    def moves(self, zombies: list[Model]) -> Iterator[Order]:
        """Plans each zombie's move in turn. They come sorted by number, which settles ties."""
        urges = self._urges(zombies)
        hunts = [(urge, self._models[urge.target]) for urge in urges if urge.target is not None]
        walks = []
        for urge, prey in sorted(hunts, key=lambda hunt: hunt[0].distance or 0):
            order = self._try_charge(urge, prey)
            if order.action is Action.CHARGE:
                dice = self._models[order.id].charge_dice
                yield self._moved(as_rolled(partial(self._room, order), order, prey, dice))
            else:
                walks.append((order, prey))
        for urge, prey in walks:
            yield self._moved(self._planned(walk, urge, prey, self._rules.zombie_move))
        for urge in urges:
            if urge.action is Action.SHAMBLE:
                yield self._moved(self._planned(shamble, urge, self._rules.zombie_move))

    def _urges(self, zombies: list[Model]) -> list[Order]:
        known = {z.id: remembered_urge(self._earlier[z.id], z) for z in zombies if self._remembers(z)}
        if fresh := [zombie for zombie in zombies if zombie.id not in known]:
            known |= {urge.id: urge for urge in first_urges(self._table, fresh)}
        return [known[zombie.id] for zombie in zombies]

    def _remembers(self, zombie: Model) -> bool:
        """Whether what a zombie sensed for its earlier order still holds."""
        order = self._earlier.get(zombie.id)
        if not order or order.action in STAYING:
            return False
        was_sent_after = order.target if order.overruled else None
        if zombie.prey != was_sent_after:
            return False
        prey = self._models.get(order.target or "")
        return order.target is None or (prey is not None and prey.side is Side.HERO)

    def _try_charge(self, urge: Order, prey: Model) -> Order:
        if urge.action is not Action.ADVANCE:
            return urge  # the sheet lets a zombie follow a noise, but not charge it
        zombie, earlier = self._models[urge.id], self._earlier.get(urge.id)
        if earlier and earlier.action is not Action.CHARGE and not self._new_charges:
            return replace(urge, no_charge=earlier.no_charge)
        if prey.fleeing and earlier and earlier.target == prey.id:
            if earlier.action is not Action.CHARGE:
                return replace(urge, no_charge=NoCharge.PREY_FLED)
            return chase(self._room(urge), urge, zombie, prey, self._rules)
        needs = roll_needed(urge.distance or 0, self._rules.zombie_move)
        if needs > BEST_ROLL:
            return replace(urge, no_charge=NoCharge.TOO_FAR)
        return self._planned(charge, urge, prey, needs, self._rules)

    def _planned(self, move: Callable[..., Order], urge: Order, *terms: Hashable) -> Order:
        """One zombie's move. Dice replan the whole horde, but change nothing before the first that fail."""
        crowd = self._crowd
        key = move, urge, terms, tuple(crowd.ids), crowd.centres.tobytes(), crowd.fronts.tobytes()
        order = self._first_moves.get(key) if self._earlier else None
        order = order or move(self._room(urge), urge, *terms)
        if not self._earlier:
            self._first_moves[key] = order
        return order

    def _room(self, urge: Order) -> Room:
        return Room(self._scenery, self._crowd, urge.id)

    def _moved(self, order: Order) -> Order:
        self._crowd.carry_out(order)
        return order
