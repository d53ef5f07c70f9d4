"""Who fights whom, in what order, needing what."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.combat.attack import Attack
from rules.combat.melee import Stance, blows, strike_step
from rules.combat.profile import Rule
from rules.frozen import replace
from rules.game.fighter import Fighter
from rules.game.state import Game
from rules.geometry import bearing, turn
from rules.table import ModelId, Side, by_number

Brawl = tuple[ModelId, ...]
"""Models that are joined by base contact, heroes first."""
_HALF_FRONT_DEG = 45


@dataclass(frozen=True)
class Strike:
    step: int
    attack: Attack
    to_hit_if_afraid: int
    """Given that the hero of the two has failed its Fear test."""


def brawl_of(game: Game, model_id: ModelId) -> Brawl:
    members = [model_id]
    for member in members:  # the list grows as it is read
        members += [enemy.id for enemy in game.enemies_of(member) if enemy.id not in members]
    return tuple(sorted(members, key=lambda m: (game.fighters[m].side is Side.ZOMBIE, by_number(m))))


def brawls(game: Game) -> list[Brawl]:
    """The brawls in which somebody still stands."""
    found = {brawl_of(game, hero) for hero in {fight.hero for fight in game.fights}}
    lively = (brawl for brawl in found if not all(game.fighters[member].down for member in brawl))
    return sorted(lively, key=lambda brawl: by_number(brawl[0]))


def stance(game: Game, fighter: Fighter) -> Stance:
    fresh = all(fight.fresh for fight in game.fights if fighter.id in (fight.hero, fight.zombie))
    return Stance(fighter.id, game.profile_of(fighter), first_round=fresh, down=fighter.down)


def is_in_front(fighter: Fighter, other: Fighter) -> bool:
    return abs(turn(fighter.pose.facing, bearing(fighter.pose.at, other.pose.at))) <= _HALF_FRONT_DEG


def must_test_fear(game: Game, fighter: Fighter) -> bool:
    profile = game.profile_of(fighter)
    if not game.house_rules.fear or fighter.down or profile.fearless or profile.has(Rule.FEAR):
        return False
    return any(
        not enemy.down and game.profile_of(enemy).has(Rule.FEAR) for enemy in game.enemies_of(fighter.id)
    )


def is_horde(fighter: Fighter) -> bool:
    return fighter.side is Side.ZOMBIE and not fighter.steered


def likely_targets(fighter: Fighter, enemies: Iterable[Fighter]) -> list[Fighter]:
    """Whom a fighter strikes. Only a zombie of the horde is left with several, and a die then chooses."""
    enemies = list(enemies)
    if chosen := [enemy for enemy in enemies if enemy.id == fighter.aim]:
        return chosen
    if is_horde(fighter):
        in_front = [enemy for enemy in enemies if is_in_front(fighter, enemy)]
        return in_front[:1] or enemies
    downed_first = sorted(enemies, key=lambda enemy: (not enemy.down, not is_in_front(fighter, enemy)))
    return downed_first[:1]


def strikes(game: Game, brawl: Brawl) -> list[Strike]:
    """Every blow that may be struck, in strike order. A player may strike any enemy in contact."""
    found = []
    for fighter in (game.fighters[member] for member in brawl if not game.fighters[member].down):
        enemies = game.enemies_of(fighter.id)
        targets = likely_targets(fighter, enemies) if is_horde(fighter) else enemies
        found += [strike_at(game, fighter, enemy) for enemy in targets]
    return sorted(found, key=lambda strike: -strike.step)


def strike_at(game: Game, fighter: Fighter, enemy: Fighter) -> Strike:
    own, other = stance(game, fighter), stance(game, enemy)
    from_front = is_in_front(enemy, fighter)
    afraid = blows(
        replace(own, afraid=must_test_fear(game, fighter)),
        replace(other, afraid=must_test_fear(game, enemy)),
        from_front=from_front,
    )
    return Strike(strike_step(own.profile), blows(own, other, from_front=from_front), afraid.to_hit)


def may_reform(game: Game, hero: Fighter) -> bool:
    """A hero fought on one face only may turn to meet its enemy."""
    enemies = game.enemies_of(hero.id)
    return not hero.down and len(enemies) == 1 and not is_in_front(hero, enemies[0])
