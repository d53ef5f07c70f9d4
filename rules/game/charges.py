"""Which charges are open to a player's model, and who is being charged."""

from collections.abc import Iterator

from rules.combat.profile import Rule
from rules.frozen import replace
from rules.game.brawls import is_horde
from rules.game.fighter import Deed, Fighter
from rules.game.landing import touches
from rules.game.state import Game, Phase
from rules.geometry import base_gap, is_within
from rules.horde.charge import BEST_ROLL, roll_needed
from rules.horde.manoeuvres import charge_order, in_sight
from rules.orders import Action, Order
from rules.table import Model, ModelId, Side

MARCH_TEST_WITHIN = 8


def is_free(game: Game, fighter: Fighter) -> bool:
    """Whether a model stands, and touches no enemy that does. Only a hero may leave downed ones."""
    held = any(not enemy.down or fighter.side is Side.ZOMBIE for enemy in game.enemies_of(fighter.id))
    return not (fighter.down or held)


def may_charge(game: Game, fighter: Fighter) -> bool:
    its_phase = Phase.HEROES_MOVE if fighter.side is Side.HERO else Phase.STEERED_MOVE
    spent = fighter.fleeing or fighter.did(Deed.CHARGED, Deed.RALLIED, Deed.MARCHED, Deed.FAILED_MARCH)
    return game.phase is its_phase and not is_horde(fighter) and is_free(game, fighter) and not spent


def at_start(game: Game, fighter: Fighter) -> Model:
    """The model as it stood when the round began.

    Charges come before moves, and players often move the model before the game master hears of it.
    """
    return replace(game.model(fighter), pose=fighter.start)


def charges_open(game: Game, fighter: Fighter, *only: ModelId) -> Iterator[Order]:
    """A model's open charges, at anybody or `only` at these. They are worked out lazily, nearest first."""
    if not may_charge(game, fighter):
        return
    table, model = game.table, at_start(game, fighter)
    enemies = table.zombies if fighter.side is Side.HERO else table.heroes
    fresh = [
        enemy for enemy in enemies if enemy.id not in model.engaged_with and enemy.id in (only or [enemy.id])
    ]
    move = game.profile_of(fighter).move
    near = [enemy for enemy in fresh if is_within(model, enemy, move + BEST_ROLL)]
    for prey in sorted(in_sight(table, model, near), key=lambda enemy: base_gap(model, enemy)):
        if order := charge_order(table, model, prey, move):
            yield order


def has_charged_home(game: Game, hero: Fighter, zombie: Fighter) -> bool:
    """Whether a hero stands against a zombie that it saw, and had within reach, as the round began.

    Its player has found the room, which the game cannot judge so finely: it stores each fight flush.
    """
    model, prey = at_start(game, hero), game.model(zombie)
    if (hero.side, zombie.side) != (Side.HERO, Side.ZOMBIE) or zombie.id in model.engaged_with:
        return False
    if not (may_charge(game, hero) and touches(game, hero.pose.at, zombie)):
        return False
    is_in_reach = roll_needed(base_gap(model, prey), game.profile_of(hero).move) <= BEST_ROLL
    return is_in_reach and bool(in_sight(game.table, model, [prey]))


def must_test_to_march(game: Game, hero: Fighter) -> bool:
    if game.profile_of(hero).has(Rule.RELENTLESS):
        return False
    model = at_start(game, hero)
    return any(
        not zombie.down and base_gap(model, zombie) <= MARCH_TEST_WITHIN for zombie in game.table.zombies
    )


def chargers_of(game: Game, hero: Fighter) -> list[Fighter]:
    """The zombies whose charges a hero may still answer, the nearest first."""
    if game.phase is Phase.STEERED_MOVE:
        chargers = [zombie for zombie in game.zombies if zombie.steered and zombie.aim == hero.id]
    elif game.phase is Phase.HORDE_CHARGE:
        orders = [order for order in game.pending if (order.action, order.target) == (Action.CHARGE, hero.id)]
        chargers = [game.fighters[order.id] for order in orders]
    else:
        return []
    return sorted(chargers, key=lambda zombie: base_gap(game.model(hero), game.model(zombie)))


def may_flee(game: Game, hero: Fighter) -> bool:
    """Whether a hero may flee a charge: not one that it has shot at, nor one that has been rolled."""
    held = hero.down or game.enemies_of(hero.id) or game.profile_of(hero).fearless
    unanswered = (z for z in chargers_of(game, hero) if z.id != hero.aim and not game.model(z).charge_dice)
    return not (held or hero.did(Deed.FLED_A_CHARGE)) and any(unanswered)
