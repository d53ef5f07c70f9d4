"""Whether the players have gone on to the next phase by themselves."""

from rules.game.charges import chargers_of
from rules.game.clues import DISPLACED, Finding, Sign, Weight
from rules.game.doubts import counts_as_down, is_doubted, is_unreadable
from rules.game.landing import awaits_dice, charge_as_it_stands, is_a_real_move, is_far_astray, needs_a_hand
from rules.game.shots import parting_shot
from rules.game.state import TALLIED_PHASES, Game, Phase
from rules.orders import Order
from rules.play import horde
from rules.play.arriving import are_enough, set_off
from rules.play.waiting import STILL_S, Watch, heroes_gone_on
from rules.table import Side

_TIME_TO_ROLL_S = 6
"""How long a still table waits for the players' own dice, before the program rolls the other charges."""


def turn_passed(game: Game, watch: Watch | None) -> Finding | None:
    """The finding by which the game moves on, if any. It never does across dice that are still to be told."""
    if game.rewound or game.phase in TALLIED_PHASES:
        return None
    still_s = watch.still_s if watch else 0
    if game.phase is Phase.HORDE_MOVE:
        return _after_the_hordes_moves(game, still_s)
    if game.phase is Phase.HORDE_CHARGE:
        return Finding.CHARGES_MADE if _charges_are_made(game) else None
    if game.phase is Phase.ZOMBIES_REFORM and heroes_gone_on(game):
        return Finding.HORDE_MOVED
    fresh = [zombie for zombie in set_off(game) if game.clues[zombie.marker].weight is Weight.FRESH]
    return Finding.HORDE_SET_OFF if are_enough(game, fresh) and not _owes_dice(game) else None


def _owes_dice(game: Game) -> bool:
    """Whether leaving this phase would have the program roll: for a rally, or a declared charge."""
    if game.options.just_the_horde:
        return False
    if game.phase.turn is Side.HERO:
        return game.phase is Phase.HEROES_MOVE and any(hero.fleeing for hero in game.heroes)
    return any(chargers_of(game, hero) for hero in game.heroes)


def _charges_are_made(game: Game) -> bool:
    """Whether the moves have begun, and every charge's result is told or can be seen."""
    untold = horde.unrolled(game)
    for order in untold:
        hero, zombie = game.fighters[str(order.target)], game.fighters[order.id]
        if charge_as_it_stands(game, order) is None or hero.fleeing or parting_shot(game, hero, zombie):
            return False
    return bool(untold or game.carried_out)


def _after_the_hordes_moves(game: Game, still_s: float) -> Finding | None:
    moves = (order for order in game.pending if is_a_real_move(game, order))
    left = [
        order for order in moves if awaits_dice(order) or not is_unreadable(game, game.fighters[order.id])
    ]
    gone_on = heroes_gone_on(game)
    chargers = [game.fighters[order.id] for order in left if awaits_dice(order)]
    is_in_hand = any(game.sign_of(zombie) in (Sign.LIFTED, *DISPLACED) for zombie in chargers)
    if chargers and not is_in_hand and (still_s >= _TIME_TO_ROLL_S or not game.options.just_the_horde):
        return Finding.CHARGES_LEFT
    if gone_on and all(_is_put_down_nearby(game, order) for order in left):
        return Finding.HORDE_MOVED
    is_over = not left and (game.carried_out or _has_nothing_to_do(game))
    return Finding.HORDE_MOVED if is_over and still_s >= STILL_S else None


def _has_nothing_to_do(game: Game) -> bool:
    """Whether no zombie has even a step to make, nor may get one by the answer to a question."""
    is_any_doubted = any(is_doubted(game, z) and not counts_as_down(game, z) for z in game.zombies)
    return not (is_any_doubted or any(needs_a_hand(game, order) for order in game.pending))


def _is_put_down_nearby(game: Game, order: Order) -> bool:
    """Whether a zombie has been moved, if not quite as it was told to."""
    zombie = game.fighters[order.id]
    return game.sign_of(zombie) in (Sign.MOVED, Sign.RESTED) and not is_far_astray(game, zombie, order)
