"""Simple, sensible players, for the demo and the simulator.

Heroes shoot, finish the downed, help a friend and avoid being surrounded. They never march or flee.
A player who may come back does so at once.
"""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from rules.combat.profile import Profile, Rule
from rules.commands import Command
from rules.commands.evening import ComeBack, Reinforce
from rules.commands.movement import Charge, Face, MoveTo, Reform, StandAndShoot
from rules.commands.phases import Advance, RollFor
from rules.frozen import replace
from rules.game.brawls import may_reform
from rules.game.charges import at_start, chargers_of, charges_open, may_charge
from rules.game.fighter import Fighter
from rules.game.newcomers import returning
from rules.game.shots import parting_shot
from rules.game.state import REFORM_PHASES, TALLIED_PHASES, Game, Phase
from rules.geometry import bearing, is_within
from rules.horde.manoeuvres import in_sight, spots_within, walk_order
from rules.table import Model, Point, Side

_FAIR_CHARGE = 7
"""A hero risks no charge that needs more than this on two dice."""
_CROWD, _CROWD_WITHIN = 3, 6
"""So many standing zombies, within so many inches, are a crowd to keep out of."""
_WAITS_WITHIN = 14
"""A hero who sees a standing zombie within so many inches lets it come."""


def play_phase(now: Callable[[], Game]) -> Iterator[Command]:
    """The commands for the present phase. Each must be carried out before the next is asked for."""
    if now().phase is Phase.HEROES_MOVE and not now().ending:
        yield from (ComeBack(id=player.id) for player in returning(now()))
        if now().wave.due:
            yield Reinforce()
    for model_id in [fighter.id for fighter in now().in_play if fighter.player]:
        game = now()
        if game.ending:
            return
        if not game.fighters[model_id].removed:
            yield from _choice(game, game.fighters[model_id])
    if now().phase in TALLIED_PHASES and not now().ending:
        yield RollFor()
    if not now().ending:
        yield Advance()


def _choice(game: Game, fighter: Fighter) -> list[Command]:
    if not (game.heroes and game.zombies):
        return []
    if may_charge(game, fighter) and not game.enemies_of(fighter.id):
        return _hero_move(game, fighter) if fighter.side is Side.HERO else _zombie_move(game, fighter)
    if fighter.side is Side.ZOMBIE:
        return []
    if game.phase in REFORM_PHASES and may_reform(game, fighter):
        return [Reform(id=fighter.id)]
    chargers = (zombie for zombie in chargers_of(game, fighter) if parting_shot(game, fighter, zombie))
    return [StandAndShoot(id=fighter.id, target=zombie.id) for zombie in islice(chargers, 1)]


def _hero_move(game: Game, hero: Fighter) -> list[Command]:
    profile = game.profile_of(hero)
    start, reach = at_start(game, hero), profile.move + _FAIR_CHARGE
    fair = (each for each in game.table.zombies if is_within(start, each, reach))
    wanted = [] if profile.has(Rule.FRENZY) else [z.id for z in fair if _is_easy_prey(game, profile, z)]
    if (wanted or profile.has(Rule.FRENZY)) and (charge := next(charges_open(game, hero, *wanted), None)):
        return [Charge(id=hero.id, target=str(charge.target))]
    nearest = _nearest(hero, [zombie for zombie in game.zombies if not zombie.down] or game.zombies)
    model = game.model(hero)
    if _threats(game, hero.pose.at) >= _CROWD and (spots := spots_within(game.table, model, profile.move)):
        refuge = min(spots, key=lambda spot: _threats(game, spot))
        return _place(hero, refuge, bearing(refuge, nearest.pose.at))
    sees = bool(in_sight(game.table, model, [game.model(nearest)]))
    if sees and profile.missile:
        return []
    if sees and math.dist(hero.pose.at, nearest.pose.at) < _WAITS_WITHIN and not nearest.down:
        return []
    facing = bearing(hero.pose.at, nearest.pose.at)
    turned = replace(model, pose=replace(hero.pose, facing=facing))
    if not sees and in_sight(game.table, turned, [game.model(nearest)]):
        return [Face(id=hero.id, facing=facing)]
    return _approach(game, hero, nearest)


def _is_easy_prey(game: Game, profile: Profile, prey: Model) -> bool:
    if prey.down or prey.engaged_with:
        return True
    return not profile.missile and _threats(game, prey.pose.at) < _CROWD


def _zombie_move(game: Game, zombie: Fighter) -> list[Command]:
    if charge := next(charges_open(game, zombie), None):
        return [Charge(id=zombie.id, target=str(charge.target))]
    return _approach(game, zombie, _nearest(zombie, game.heroes))


def _approach(game: Game, fighter: Fighter, prey: Fighter) -> list[Command]:
    end = walk_order(game.table, game.model(fighter), game.model(prey), game.profile_of(fighter).move).end
    return _place(fighter, end.at, end.facing)


def _nearest(fighter: Fighter, others: list[Fighter]) -> Fighter:
    return min(others, key=lambda other: math.dist(fighter.pose.at, other.pose.at))


def _threats(game: Game, at: Point) -> int:
    return sum(not zombie.down and math.dist(at, zombie.pose.at) < _CROWD_WITHIN for zombie in game.zombies)


def _place(fighter: Fighter, at: Point, facing: float) -> list[Command]:
    return [MoveTo(id=fighter.id, x=at[0], y=at[1]), Face(id=fighter.id, facing=facing)]
