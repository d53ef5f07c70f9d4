"""Changes to the terrain, the rules or a profile, and what has to follow for the models."""

from rules.combat.profile import Profile
from rules.frozen import replace
from rules.game import events
from rules.game.deployment import rescaled
from rules.game.layout import Layout
from rules.game.state import Game, Phase
from rules.horde.manoeuvres import step_clear
from rules.play.horde import follow_the_table
from rules.play.moving import leave_fights
from rules.play.play import Play, Refusal
from rules.table import HouseRules, Side

_INSET_IN = 1


def refit_wounds(play: Play, before: Game) -> None:
    """Gives each model whose profile has changed since `before` the new one's wounds, less those it had lost.

    A hero who has turned is a new zombie, and has lost none.
    """
    game = play.game
    same_rules = game.zombie is before.zombie and game.house_rules is before.house_rules
    if same_rules and game.fighters is before.fighters:
        return
    for fighter in game.in_play:
        was = before.fighters.get(fighter.id)
        if was is None or fighter.down or (was is fighter and same_rules):
            continue
        old, new = before.profile_of(was).wounds, game.profile_of(fighter).wounds
        if (was.side, fighter.side) == (Side.HERO, Side.ZOMBIE):
            wounds = new
        elif old != new:
            wounds = min(new, max(1, new - (old - was.wounds)))
        else:
            continue
        if wounds != fighter.wounds:
            play.emit(events.WoundsSet(id=fighter.id, wounds=wounds))


def set_rules(play: Play, house_rules: HouseRules, zombie: Profile) -> None:
    """Changes the house rules and the zombies' profile, whose Movement is taken from those rules."""
    zombie = zombie.model_copy(update={"move": house_rules.zombie_move})
    play.emit(events.RulesSet(house_rules=house_rules, zombie=zombie))
    follow_the_table(play)


def lay_out(play: Play, layout: Layout) -> None:
    if flat := next((piece for piece in layout.pieces if not piece.has_an_inside), None):
        raise Refusal("no_inside", "The outline of the {name} has no inside; draw it wider.", name=flat.name)
    old = play.game.layout
    play.emit(events.LaidOut(layout=layout.mended()))
    _refit_places(play, old)
    follow_the_table(play)


def _refit_places(play: Play, old: Layout) -> None:
    """Keeps the models on a table whose size has changed. Those that a camera follows are left to it.

    In set-up they keep their places in the deployment. In a game, only those that are off the table move.
    """
    new = play.game.layout
    if (old.width, old.depth) == (new.width, new.depth):
        return
    unfollowed = [
        each for each in play.game.in_play if not (play.in_view and each.marker in play.game.sightings)
    ]
    for fighter in unfollowed:
        pose = fighter.pose
        if play.game.phase is Phase.SETUP and fighter.marker not in play.game.sightings:
            pose = rescaled(fighter, old, new)
        if pose.x > new.width or pose.y > new.depth:
            pose = replace(pose, x=min(pose.x, new.width - _INSET_IN), y=min(pose.y, new.depth - _INSET_IN))
            leave_fights(play, fighter)
        if pose != fighter.pose:
            play.emit(events.Moved(id=fighter.id, pose=pose, start=pose))
    for fighter in [
        play.game.fighters[each.id] for each in unfollowed if play.game.fighters[each.id] != each
    ]:
        if not play.game.enemies_of(fighter.id):
            pose = step_clear(play.game.table, play.game.model(fighter))
            play.emit(events.Moved(id=fighter.id, pose=pose, start=pose))
