"""Players' models on the move: charges, flight, and leaving a fight."""

from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.combat.profile import Rule
from rules.frozen import replace
from rules.game import events
from rules.game.charges import at_start, chargers_of
from rules.game.clues import DISPLACED
from rules.game.fighter import Deed, Fighter
from rules.game.landing import touches, touches_an_enemy
from rules.game.state import Game, Outcome
from rules.geometry import base_gap, bearing
from rules.horde.charge import roll_needed
from rules.horde.manoeuvres import charge_order, flight, free_face, walk_order
from rules.play.harm import inflict
from rules.play.play import Play
from rules.table import ModelId, Pose, Side

TEST_DEEDS = {
    Purpose.MARCH: (Deed.MARCHED, Deed.FAILED_MARCH),
    Purpose.RALLY: (Deed.RALLIED, Deed.FLED_ON),
    Purpose.RESTRAINT: (Deed.RESTRAINED, Deed.RAGED),
}
"""What comes of passing each Leadership test, and of failing it."""


def close_in(play: Play, hero_id: ModelId, zombie_id: ModelId) -> None:
    """Starts a fight. Whichever of the two is free is set flush against the other."""
    game = play.game
    hero, zombie = game.fighters[hero_id], game.fighters[zombie_id]
    mover, other = (hero, zombie) if game.enemies_of(zombie_id) else (zombie, hero)
    pose = free_face(game.table, game.model(mover), game.model(other))
    if pose and not game.enemies_of(mover.id):
        play.emit(events.Moved(id=mover.id, pose=pose))
    play.emit(events.Engaged(hero=hero_id, zombie=zombie_id))


def leave_fights(play: Play, fighter: Fighter) -> None:
    fights = (fight for fight in play.game.fights if fighter.id in (fight.hero, fight.zombie))
    play.emit(*(events.Parted(hero=fight.hero, zombie=fight.zombie) for fight in fights))


def unflush(play: Play, before: Game) -> None:
    """Gives the models whose last fight has ended since `before` their real places. That is no move.

    In a fight they were stored base to base, while on the table their collars touched.
    """
    if not play.game.sightings:
        return
    for model_id in sorted({model for fight in before.fights for model in (fight.hero, fight.zombie)}):
        game, was = play.game, before.fighters[model_id]
        fighter, lies = game.fighters.get(model_id), game.sightings.get(was.marker)
        if not (fighter and lies) or fighter.removed or game.enemies_of(model_id) or fighter.pose != was.pose:
            continue
        clue = game.clues.get(fighter.marker)
        if (
            lies != fighter.pose
            and touches_an_enemy(before, was, lies.at)
            and not (clue and clue.sign in DISPLACED)
        ):
            start = lies if fighter.start == fighter.pose else None
            play.emit(events.Moved(id=model_id, pose=lies, start=start))
            if clue:  # this place accounts for nothing that has been seen since
                play.emit(events.Noticed(marker=fighter.marker, clue=clue))


def charge(play: Play, fighter: Fighter, prey: Fighter, *, made_it: bool = False) -> None:
    """Rolls a player's charge and moves the model. `made_it` takes the player's word for the dice."""
    game = play.game
    model, target = at_start(game, fighter), game.model(prey)
    move = game.profile_of(fighter).move
    run = charge_order(game.table, model, target, move)
    needs = roll_needed(base_gap(model, target), move)
    dice = (6, 6) if made_it else play.cup.roll(2, fighter.id, Purpose.CHARGE, needs)
    berth = run.end if run else None
    is_there = touches(game, fighter.pose.at, prey)
    if made_it and (berth is None or is_there):
        berth = free_face(game.table, game.model(fighter), target) or berth
        berth = berth or (fighter.pose if is_there else None)
    reached = berth is not None and sum(dice) >= needs
    end = berth if berth and reached else walk_order(game.table, model, target, max(dice)).end
    leave_fights(play, fighter)
    play.emit(
        events.Charged(id=fighter.id, target=prey.id, reached=reached), events.Moved(id=fighter.id, pose=end)
    )
    if reached and prey.fleeing:
        inflict(play, {(fighter.id, prey.id): Outcome(fate=Fate.DEAD)})
    elif reached:
        hero, zombie = (fighter, prey) if fighter.side is Side.HERO else (prey, fighter)
        play.emit(events.Engaged(hero=hero.id, zombie=zombie.id))


def flee_a_charge(play: Play, hero: Fighter) -> None:
    away = bearing(chargers_of(play.game, hero)[0].pose.at, hero.pose.at)
    _run(play, hero, replace(hero.pose, facing=away), Deed.FLED_A_CHARGE)


def take_test(play: Play, hero: Fighter, test: Purpose, passed: bool | None = None) -> None:
    """Takes a Leadership test. It is rolled, unless real dice have told whether it was `passed`."""
    if passed is None:
        passed = play.cup.passes(hero.id, play.game.profile_of(hero), test)
    play.emit(events.Tested(id=hero.id, test=test, passed=passed))
    on_pass, on_fail = TEST_DEEDS[test]
    if test is Purpose.RALLY and not passed:
        _run(play, hero, hero.start, on_fail)
    else:
        play.emit(events.Did(id=hero.id, deed=on_pass if passed else on_fail))


def _run(play: Play, hero: Fighter, origin: Pose, deed: Deed) -> None:
    game = play.game
    distance = sum(play.cup.roll(2, hero.id, Purpose.FLEE))
    if game.profile_of(hero).has(Rule.SCURRY_AWAY):
        distance += 1
    pose = flight(game.table, replace(game.model(hero), pose=origin), origin.facing, distance)
    play.emit(events.Did(id=hero.id, deed=deed), events.Moved(id=hero.id, pose=pose))
