"""People put models down by eye. This says when that is near enough, and when it changes the play."""

import math
from collections.abc import Collection

from rules.game.contact import gap_between_collars, ghost_of, stood_off
from rules.game.fighter import NUDGE_DEG, NUDGE_IN, Fighter, MarkerId, is_near
from rules.game.state import Game
from rules.orders import Action, Order
from rules.table import Point, Pose

RIGHT_WAY_DEG = 60
"""A model that is turned by no more than this from where it should face faces the right way."""
REREAD_IN, REREAD_DEG = 0.2, 15
"""How far two readings of a marker that nobody has touched can differ."""
_PLAINLY_TOUCHING_IN = 1
"""A failed charge stops short by at least a die, and so usually by more than this."""
_UNTOLD_DIE_IN = 3
"""How far the higher die of a failed charge can be from the one that its ghost assumes."""


def is_untouched(old: Pose | None, new: Pose | None) -> bool:
    """Whether two readings of a marker agree. None stands for no reading, and agrees only with None."""
    if old is None or new is None:
        return old is None and new is None
    return is_near(old, new, REREAD_IN, REREAD_DEG)


def needs_a_hand(game: Game, order: Order) -> bool:
    """Whether somebody has yet to move this zombie."""
    stays = is_near(game.fighters[order.id].pose, order.end) and not order.reached
    return order.id not in game.carried_out and not stays


def awaits_dice(order: Order) -> bool:
    return order.action is Action.CHARGE and order.dice is None


def is_at_its_ghost(game: Game, order: Order, at: Point) -> bool:
    """Whether a place is near enough to where the order sends it. A charger may be put flush, too."""
    reach = game.options.near_enough
    if order.is_called and not order.reached:
        reach += _UNTOLD_DIE_IN
    return min(math.dist(at, ghost_of(order).at), math.dist(at, order.end.at)) <= reach


def is_unmoved(zombie: Fighter, order: Order, lies: Pose) -> bool:
    """It has only been knocked, if that. The shorter its move, the less of a knock counts as one."""
    knock_in = min(NUDGE_IN, max(REREAD_IN, math.dist(zombie.pose.at, ghost_of(order).at) / 3))
    return is_near(zombie.pose, lies, knock_in, REREAD_DEG if len(order.path) == 1 else NUDGE_DEG)


def has_landed(game: Game, order: Order, pose: Pose) -> bool:
    """It has been moved, to near its ghost, and faces roughly right."""
    if awaits_dice(order) or is_unmoved(game.fighters[order.id], order, pose):
        return False
    return is_at_its_ghost(game, order, pose.at) and is_near(pose, order.end, math.inf, RIGHT_WAY_DEG)


def touches(game: Game, at: Point, other: Fighter) -> bool:
    """Whether a model here is near enough to count as collar to collar with another."""
    return gap_between_collars(at, other.pose.at) <= game.options.near_enough


def touches_an_enemy(game: Game, fighter: Fighter, at: Point) -> bool:
    return any(touches(game, at, enemy) for enemy in game.enemies_of(fighter.id))


def charge_arrives(game: Game, order: Order, at: Point) -> bool:
    """Its dice were enough, and it has been put against its prey, if not on the very face."""
    prey = next((hero for hero in game.heroes if hero.id == order.target), None)
    return bool(order.reached and prey and touches(game, at, prey))


def charge_as_it_stands(game: Game, order: Order) -> bool | None:
    """Whether a charger that has been moved before we heard of its dice stands as one that made it.

    None if the camera has not seen it moved. It is only a suggestion, until the game master moves on.
    """
    zombie = game.fighters[order.id]
    lies = real_place(game, zombie, ())
    if not awaits_dice(order) or order.target is None or lies is None:
        return None
    gap = gap_between_collars(lies.at, game.fighters[order.target].pose.at)
    return gap <= _PLAINLY_TOUCHING_IN


def real_place(game: Game, fighter: Fighter, in_view: Collection[MarkerId]) -> Pose | None:
    """Where its marker lies, if the camera sees it, or has seen it put down in this phase."""
    lies = game.sightings.get(fighter.marker)
    is_news = not is_untouched(game.last_phase.sightings.get(fighter.marker), lies)
    has_left_its_place = lies is not None and not is_near(fighter.pose, lies)
    return lies if fighter.marker in in_view or (is_news and has_left_its_place) else None


def left_standing(game: Game, in_view: Collection[MarkerId]) -> list[Fighter]:
    """The zombies with a move to make that the camera sees where they were."""
    waiting = [(order, game.fighters[order.id]) for order in game.pending if needs_a_hand(game, order)]
    return [
        zombie
        for order, zombie in waiting
        if zombie.marker in in_view
        and is_unmoved(zombie, order, game.sightings.get(zombie.marker, zombie.pose))
        and not charge_arrives(game, order, zombie.pose.at)
    ]


def has_a_new_place(game: Game, fighter: Fighter) -> bool:
    """Whether the game has moved it since the last phase ended."""
    before = game.last_phase.fighters.get(fighter.id)
    return before is None or not is_untouched(before.pose, fighter.pose)


def where_it_belongs(game: Game, fighter: Fighter) -> Pose | None:
    """Where to put a model whose marker lies far enough out to change the play. None if it is no news."""
    lies, order = game.sightings.get(fighter.marker), game.pending_for(fighter.id)
    if lies is None:
        return None
    if order and needs_a_hand(game, order):
        is_fine = awaits_dice(order) or is_unmoved(fighter, order, lies) or has_landed(game, order, lies)
        return None if is_fine else ghost_of(order)
    lay_before = game.last_phase.sightings.get(fighter.marker)
    if not has_a_new_place(game, fighter) and is_untouched(lay_before, lies):
        return None
    if game.enemies_of(fighter.id):
        return None if touches_an_enemy(game, fighter, lies.at) else stood_off(fighter.pose)
    return None if is_near(lies, fighter.pose, game.options.near_enough, RIGHT_WAY_DEG) else fighter.pose
