"""Outcomes taking effect: tokens, wounds, falling, dying and turning."""

import math
from collections.abc import Mapping

from rules.combat.charts import Fate
from rules.game import events
from rules.game.brawls import brawl_of
from rules.game.fighter import Deed, Fighter
from rules.game.state import Outcome
from rules.horde.manoeuvres import free_face, step_clear
from rules.play.play import Play
from rules.table import ModelId, Side

MOST_TOKENS = 99


def inflict(play: Play, tally: Mapping[tuple[ModelId, ModelId], Outcome]) -> None:
    """Makes the outcomes take effect.

    They do so all at once, so that two who kill each other both score. The first death listed gets the kill.
    """
    before = play.game
    fallen: dict[ModelId, None] = {}
    for (actor, subject), outcome in tally.items():
        if not play.game.fighters[subject].removed:
            by = None if actor == subject else before.fighters[actor]
            _suffer(play, play.game.fighters[subject], outcome, by)
            if outcome.fate in (Fate.DEAD, Fate.TURNS) and before.fighters[subject].side is Side.HERO:
                fallen[subject] = None
    for hero in fallen:
        player = before.fighters[hero].player
        steered = bool(player and (player.brought_zombie or before.scenario.all_steer))
        play.emit(events.Turned(id=hero, steered=steered))
    for hero in fallen:
        _rise(play, hero, brawl_of(before, hero))


def _suffer(play: Play, fighter: Fighter, outcome: Outcome, by: Fighter | None) -> None:
    who = fighter.id
    by_id = by.id if by else None
    if outcome.tokens:
        play.emit(events.Infected(id=who, tokens=min(MOST_TOKENS, fighter.tokens + outcome.tokens)))
    if outcome.fate is Fate.DEAD:
        credited = bool(by and by.player and (by.steered or fighter.side is Side.ZOMBIE))
        play.emit(events.Killed(id=who, side=fighter.side, by=by_id, credited=credited))
    elif outcome.fate is Fate.STANDS and fighter.down:
        play.emit(events.StoodUp(id=who), events.Did(id=who, deed=Deed.STOOD_UP))
    elif outcome.fate is Fate.DOWN and not fighter.down:
        play.emit(events.KnockedDown(id=who, by=by_id))
    elif outcome.wounds and fighter.wounds > 1:
        play.emit(events.WoundsSet(id=who, wounds=max(1, fighter.wounds - outcome.wounds)))


def _rise(play: Play, zombie_id: ModelId, old_brawl: tuple[ModelId, ...]) -> None:
    """The new zombie falls on the nearest friend in its fight or, with none, steps clear."""
    game = play.game
    model = game.model(game.fighters[zombie_id])
    friends = [hero for hero in game.table.heroes if hero.id in old_brawl]
    for friend in sorted(friends, key=lambda hero: math.dist(hero.pose.at, model.pose.at)):
        if pose := free_face(game.table, model, friend):
            play.emit(events.Moved(id=zombie_id, pose=pose, start=pose))
            play.emit(events.Engaged(hero=friend.id, zombie=zombie_id))
            return
    pose = step_clear(game.table, model)
    play.emit(events.Moved(id=zombie_id, pose=pose, start=pose))
