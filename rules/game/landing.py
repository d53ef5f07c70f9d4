"""People put models down by eye. This says when that is near enough, and when it changes the play."""

import math
from collections.abc import Collection

import shapely

from rules.game.brawls import is_horde
from rules.game.clues import DISPLACED, GONE, Sign
from rules.game.contact import COLLARS_TOUCH_IN, STAND_OFF_IN, ghost_of, stood_off
from rules.game.fighter import BUMP_IN, NUDGE_DEG, NUDGE_IN, Fighter, MarkerId, is_bump, is_near
from rules.game.state import Game
from rules.horde.charge import BEST_ROLL, LEAST_ROLL
from rules.orders import Action, Order
from rules.table import Point, Pose

RIGHT_WAY_DEG = 60
"""A model that is turned by no more than this from where it should face faces the right way."""
REREAD_IN, REREAD_DEG = 0.2, 15
"""How far two readings of a marker that nobody has touched can differ."""
PLAINLY_TOUCHING_IN = 1
"""A failed charge stops short by at least a die, and so usually by more than this."""
_FELL_WITHIN_IN = 0.75
"""Less than a base, so that a zombie on its rival's own spot is no nearer than that."""
_LONGEST_STUMBLE_IN = 6
_LONGEST_RUN_IN = 12
"""A flight, or the march of the fastest infantry. Just the horde does not know a hero's Movement."""
_UNTOLD_DIE_IN = 3
"""How far the higher die of a failed charge can be from the one that its ghost assumes."""


def is_untouched(old: Pose | None, new: Pose) -> bool:
    """Whether a marker was read before, and the two readings agree."""
    return old is not None and is_near(old, new, REREAD_IN, REREAD_DEG)


def needs_a_hand(game: Game, order: Order) -> bool:
    """Whether somebody has yet to move this zombie."""
    stays = is_near(game.fighters[order.id].pose, order.end) and not order.reached
    return order.id not in game.carried_out and not stays


def is_a_real_move(game: Game, order: Order) -> bool:
    """Whether the camera can tell this order's move from a bump. A lesser one is not waited for."""
    stands, least_in = game.fighters[order.id].pose, min(BUMP_IN, game.house_rules.zombie_move / 2)
    return order.id not in game.carried_out and not is_near(stands, ghost_of(order), least_in, RIGHT_WAY_DEG)


def awaits_dice(order: Order) -> bool:
    return order.action is Action.CHARGE and order.dice is None


def is_at_its_ghost(game: Game, order: Order, at: Point) -> bool:
    """Whether a place is near enough to where the order sends it. A charger may be put flush, too."""
    reach = game.options.near_enough
    if order.is_called and not order.reached:
        reach += _UNTOLD_DIE_IN
    return min(math.dist(at, ghost_of(order).at), math.dist(at, order.end.at)) <= reach


def is_unmoved(zombie: Fighter, order: Order, lies: Pose) -> bool:
    """Whether a zombie has at most been knocked. The shorter its move, the less of a knock counts as one."""
    knock_in = min(NUDGE_IN, max(REREAD_IN, math.dist(zombie.pose.at, ghost_of(order).at) / 3))
    return is_near(zombie.pose, lies, knock_in, REREAD_DEG if len(order.path) == 1 else NUDGE_DEG)


def has_landed(game: Game, order: Order, pose: Pose) -> bool:
    """Whether a zombie has been moved, to near its ghost, and faces roughly right."""
    if awaits_dice(order) or is_unmoved(game.fighters[order.id], order, pose):
        return False
    return is_at_its_ghost(game, order, pose.at) and is_near(pose, order.end, math.inf, RIGHT_WAY_DEG)


def gap_to(game: Game, at: Point, other: Fighter) -> float:
    """The gap between the collars of a model here and another. One in a fight stands off its stored place."""
    places = [other.pose]
    lies = game.sightings.get(other.marker)
    if lies and game.enemies_of(other.id) and math.dist(lies.at, other.pose.at) <= slack(game, other):
        places.append(lies)
    return min(math.dist(at, place.at) for place in places) - COLLARS_TOUCH_IN


def touches(game: Game, at: Point, other: Fighter) -> bool:
    """Whether a model here is near enough to count as collar to collar with another."""
    return gap_to(game, at, other) <= game.options.near_enough


def touches_an_enemy(game: Game, fighter: Fighter, at: Point) -> bool:
    return any(touches(game, at, enemy) for enemy in game.enemies_of(fighter.id))


def places_reached(game: Game, fighter: Fighter) -> list[Fighter]:
    """The enemies whose places a free model stands up against, the nearest first."""
    if game.enemies_of(fighter.id) or fighter.down:
        return []

    def gap(enemy: Fighter) -> float:
        return gap_to(game, fighter.pose.at, enemy)

    enemies = (each for each in game.in_play if each.side is not fighter.side)
    return sorted((enemy for enemy in enemies if gap(enemy) <= PLAINLY_TOUCHING_IN), key=gap)


def enemies_reached(game: Game, fighter: Fighter) -> list[Fighter]:
    """As `places_reached`, less those who have been moved or taken away, if only for a moment."""
    away = *DISPLACED, *GONE, Sign.LIFTED
    return [enemy for enemy in places_reached(game, fighter) if game.sign_of(enemy) not in away]


def charge_arrives(game: Game, order: Order, at: Point) -> bool:
    """Whether a charger's dice were enough, and it has been put against its prey, on whichever face."""
    prey = game.hero(order.target)
    return bool(order.reached and prey and touches(game, at, prey))


def charge_shown(game: Game, order: Order, lies: Pose) -> bool | None:
    """Whether a charger that has been put here made it. None if no roll of the dice would leave it here."""
    zombie, prey = game.fighters[order.id], game.fighters.get(order.target or "")
    moved_in = math.dist(zombie.pose.at, lies.at)
    if order.action is not Action.CHARGE or prey is None or moved_in <= BUMP_IN:
        return None
    if gap_to(game, lies.at, prey) <= PLAINLY_TOUCHING_IN:
        return True
    cannot_fail = (order.needs or 0) <= LEAST_ROLL
    if cannot_fail or moved_in > _LONGEST_STUMBLE_IN + game.options.near_enough:
        return True if touches(game, lies.at, prey) else None
    way = shapely.LineString([*order.path, prey.pose.at])
    gained_in = math.dist(zombie.pose.at, prey.pose.at) - math.dist(lies.at, prey.pose.at)
    is_on_its_way = way.distance(shapely.Point(lies.at)) <= game.options.near_enough
    return False if is_on_its_way or gained_in >= moved_in / 2 else None


def charge_as_it_stands(game: Game, order: Order) -> bool | None:
    """Whether a charger that has been moved before we heard of its dice stands as one that made it.

    None if the camera has not seen it moved so.
    """
    lies = real_place(game, game.fighters[order.id], ())
    return charge_shown(game, order, lies) if lies and awaits_dice(order) else None


def obeys(game: Game, order: Order, lies: Pose) -> bool:
    """Whether a zombie that has been put here has made this move, whatever dice its player rolled for it."""
    if awaits_dice(order):
        return charge_shown(game, order, lies) is not None
    is_against_its_prey = order.reached and charge_shown(game, order, lies)
    return needs_a_hand(game, order) and bool(is_against_its_prey or has_landed(game, order, lies))


def real_place(game: Game, fighter: Fighter, in_view: Collection[MarkerId]) -> Pose | None:
    """Where a model's marker lies, if the camera sees it, or has seen it put down somewhere new."""
    is_known = fighter.marker in in_view or game.sign_of(fighter) in DISPLACED
    return game.sightings.get(fighter.marker) if is_known else None


def stragglers(game: Game) -> list[Order]:
    """The moves that are still to be made, and whose zombies have not been put down anywhere."""

    def is_where_it_was(zombie: Fighter) -> bool:
        return is_bump(zombie.pose, game.sightings.get(zombie.marker, zombie.pose))

    moves = (order for order in game.pending if is_a_real_move(game, order))
    return [order for order in moves if is_where_it_was(game.fighters[order.id])]


def left_standing(game: Game, in_view: Collection[MarkerId]) -> list[Fighter]:
    """The zombies with a move to make that the camera sees where they were."""
    waiting = [(order, game.fighters[order.id]) for order in stragglers(game)]
    return [
        zombie
        for order, zombie in waiting
        if zombie.marker in in_view and not charge_arrives(game, order, zombie.pose.at)
    ]


def has_a_new_place(game: Game, fighter: Fighter) -> bool:
    """Whether the game has moved a model since the last phase ended."""
    before = game.last_phase.fighters.get(fighter.id)
    return before is None or not is_untouched(before.pose, fighter.pose)


def slack(game: Game, fighter: Fighter) -> float:
    """How far a model's marker may lie from its place."""
    return STAND_OFF_IN + game.options.near_enough if game.enemies_of(fighter.id) else NUDGE_IN


def is_astray(game: Game, fighter: Fighter) -> bool:
    """Whether a model's marker lies somewhere other than where the game has it."""
    lies = game.sightings.get(fighter.marker)
    return lies is not None and not is_near(lies, fighter.pose, slack(game, fighter), RIGHT_WAY_DEG)


def is_at_its_place(game: Game, fighter: Fighter, at: Point) -> bool:
    """Whether a model that stands here is near enough to where the game has it, whichever way it faces."""
    return math.dist(at, fighter.pose.at) <= game.options.near_enough or touches_an_enemy(game, fighter, at)


def is_where_it_fell(zombie: Fighter, lies: Pose) -> bool:
    """Whether the marker of a zombie that was destroyed in a fight lies where it stood in that fight."""
    return (
        min(math.dist(lies.at, each.at) for each in (zombie.pose, stood_off(zombie.pose))) <= _FELL_WITHIN_IN
    )


def is_far_astray(game: Game, fighter: Fighter, order: Order | None) -> bool:
    """Whether a model's marker lies far from any move that it could make, as a trophy's does."""
    lies, reach = game.sightings.get(fighter.marker, fighter.pose), game.options.near_enough
    if order and (obeys(game, order, lies) or math.dist(lies.at, ghost_of(order).at) <= 3 * reach):
        return False
    move = game.profile_of(fighter).move
    allowance = move if is_horde(fighter) else max(_LONGEST_RUN_IN, 2 * move)
    if any(touches(game, lies.at, each) for each in game.in_play if each.side is not fighter.side):
        allowance = max(_LONGEST_RUN_IN / 2, move) + BEST_ROLL
    places = (fighter.pose,) if is_horde(fighter) else (fighter.pose, fighter.start)
    return min(math.dist(lies.at, place.at) for place in places) > allowance + reach


def where_it_belongs(game: Game, fighter: Fighter) -> Pose | None:
    """Where to put a model whose marker lies far enough out to change the play. None if it lies well."""
    lies, order = game.sightings.get(fighter.marker), game.pending_for(fighter.id)
    if lies is None:
        return None
    if order and needs_a_hand(game, order):
        return None if is_bump(fighter.pose, lies) or obeys(game, order, lies) else ghost_of(order)
    if game.enemies_of(fighter.id):
        return None if touches_an_enemy(game, fighter, lies.at) else stood_off(fighter.pose)
    return None if is_near(lies, fighter.pose, game.options.near_enough, RIGHT_WAY_DEG) else fighter.pose
