"""Who may shoot at whom, as the table stands."""

from enum import StrEnum
from itertools import compress

import shapely

from rules.combat.charts import HARDEST_SHOT
from rules.combat.profile import Rule
from rules.combat.shooting import Penalty, Shot, shot
from rules.combat.weapons import BALLISTICS
from rules.game.brawls import stance
from rules.game.fighter import NUDGE_IN, Deed, Fighter
from rules.game.layout import Cover
from rules.game.state import Game
from rules.geometry import base_gap
from rules.horde.manoeuvres import in_sight

_LEANS_ON_IN = 1.0
"""A shooter this near a piece shoots over it."""


class NoShot(StrEnum):
    UNARMED = "unarmed"
    BUSY = "busy"
    HURRIED = "hurried"
    MOVED = "moved"


def why_no_shot(game: Game, hero: Fighter) -> NoShot | None:
    profile = game.profile_of(hero)
    if profile.missile is None:
        return NoShot.UNARMED
    if hero.down or hero.fleeing or game.enemies_of(hero.id):
        return NoShot.BUSY
    marched = hero.did(Deed.MARCHED, Deed.FAILED_MARCH) or hero.distance_moved > profile.move + NUDGE_IN
    if hero.did(Deed.CHARGED, Deed.RALLIED) or (marched and not profile.has(Rule.SKIRMISHERS)):
        return NoShot.HURRIED
    return NoShot.MOVED if hero.has_moved and BALLISTICS[profile.missile].move_or_fire else None


def shots_open(game: Game, hero: Fighter) -> list[Shot]:
    """The shots that a hero may take, the nearest first."""
    missile = game.profile_of(hero).missile
    if missile is None or why_no_shot(game, hero):
        return []
    model = game.model(hero)
    unengaged = [zombie for zombie in game.table.zombies if not zombie.engaged_with]
    moved = [Penalty.MOVED] if hero.has_moved else []
    found = []
    for target in in_sight(game.table, model, unengaged):
        if (distance := base_gap(model, target)) <= BALLISTICS[missile].range:
            zombie = game.fighters[target.id]
            circumstances = moved + _cover(game, hero, zombie)
            found.append(shot(stance(game, hero), missile, stance(game, zombie), distance, circumstances))
    return sorted((s for s in found if s.attack.to_hit <= HARDEST_SHOT), key=lambda shot: shot.distance)


def chosen_shot(game: Game, hero: Fighter, shots: list[Shot]) -> Shot | None:
    """The shot at the target that the player named, or else at the nearest that stands."""

    def rank(shot: Shot) -> tuple[bool, bool]:
        return shot.attack.defender != hero.aim, game.fighters[shot.attack.defender].down

    return min(shots, key=rank, default=None)


def parting_shot(game: Game, hero: Fighter, charger: Fighter) -> Shot | None:
    """A hero's shot if it stands and shoots, or None if it can't. The charger is deemed to be in range."""
    missile = game.profile_of(hero).missile
    if missile is None or why_no_shot(game, hero) is NoShot.BUSY or hero.did(Deed.STOOD_AND_SHOT):
        return None
    weapon = BALLISTICS[missile]
    model, target = game.model(hero), game.model(charger)
    distance = base_gap(model, target)
    too_close = distance <= game.profile_of(charger).move and not weapon.quick_to_fire
    if weapon.slow_to_fire or too_close or not in_sight(game.table, model, [target]):
        return None
    circumstances = [Penalty.STAND_AND_SHOOT, *_cover(game, hero, charger)]
    return shot(
        stance(game, hero), missile, stance(game, charger), min(distance, weapon.range), circumstances
    )


def _cover(game: Game, hero: Fighter, target: Fighter) -> list[Penalty]:
    """The penalty for cover between the centres. A piece that the shooter is in or leans on gives none."""
    pieces = [piece for piece in game.layout.pieces if piece.cover]
    line = shapely.linestrings([hero.pose.at, target.pose.at])
    crossed = compress(pieces, shapely.intersects([piece.shape for piece in pieces], line))
    covers = {p.cover for p in crossed if p.shape.distance(shapely.Point(hero.pose.at)) > _LEANS_ON_IN}
    if Cover.HARD in covers:
        return [Penalty.HARD_COVER]
    return [Penalty.SOFT_COVER] if covers else []
