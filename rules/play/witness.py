"""What the camera's word does to the game. It moves models and ticks off orders, and nothing more."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from rules.game import events
from rules.game.charges import is_free
from rules.game.contact import STAND_OFF_IN
from rules.game.events import Event
from rules.game.fighter import NUDGE_IN, Fighter, MarkerId, Player, is_near, side_of
from rules.game.history import Entry, History, spent_markers
from rules.game.landing import (
    REREAD_IN,
    RIGHT_WAY_DEG,
    charge_arrives,
    has_landed,
    is_at_its_ghost,
    is_untouched,
    needs_a_hand,
    touches_an_enemy,
)
from rules.game.shift import Shift
from rules.game.state import HORDE_PHASES, Game, Phase
from rules.geometry import compass, turn
from rules.orders import Order
from rules.play import horde, roster
from rules.play.moving import leave_fights
from rules.play.play import Play
from rules.table import Pose, Side

_SAME_IN, _SAME_DEG = 0.02, 1
"""Poses that differ by no more than this are one and the same."""
_ORIGIN = Pose(0, 0, 0)
_A_STEP_IN = 1.4
"""A fighter whose marker is no farther than this from its place has only been set collar to collar."""


@dataclass(frozen=True)
class Report:
    """Where the camera believes every marker to lie."""

    markers: Mapping[MarkerId, Pose]
    faceless: bool = False
    """They are plain rings, whose facings are only guesses."""
    corrections: Mapping[MarkerId, Pose] = field(default_factory=dict)
    """Where these markers lay all along, now that the table is measured otherwise."""
    ignored: Collection[MarkerId] = ()
    """These markers' places are noted, but their models keep their own."""
    insisted: Collection[MarkerId] = ()
    """These count even if they lie where they did: somebody has taken a photo on purpose."""


def notice(game: Game, report: Report, *, recalibrated: bool = False) -> tuple[Event, ...]:
    """The events that follow from a report. With `recalibrated`, every difference is a correction.

    Only news counts. So a model placed by hand, or put back by an undo, stays until it is moved again.
    """
    if game.ending:
        return ()
    play = Play(game, iter(()), 0)
    for marker, pose in report.corrections.items():
        _correct(play, marker, pose)
    for marker in report.ignored:
        _record(play, marker, report.markers[marker])
    if recalibrated:
        for marker in sorted(report.markers.keys() & game.sightings.keys()):
            _correct(play, marker, report.markers[marker])
    markers = _as_ordered(play.game, report.markers) if report.faceless else report.markers
    _take_in(play, markers, report.insisted)
    roster.set_evening(play, play.game.scenario.evening)
    return play.events()


def caught_up(history: History, step: Entry) -> Entry:
    """An undo or a redo, with the events that tell the restored game what the camera has said since.

    So taking back a token takes back no move and no recalibration. Models whose moves are taken back get
    ghosts to go back to. Taking back an answer about the table tells nothing, so that it is asked again.
    """
    undone, restored = history.undone_by(step), history.game_after(step)
    if restored.ending or any(each.settles_the_table for each in undone):
        return step
    spent = {marker for each in undone for marker in spent_markers(each, history.game)}
    return step.model_copy(update={"events": _catch_up(restored, history.game, spent)})


def _catch_up(restored: Game, left: Game, spent: Collection[MarkerId]) -> tuple[Event, ...]:
    play = Play(restored, iter(()), 0)
    for model_id in sorted(left.corrections.keys() | restored.corrections.keys()):
        shift = left.corrections.get(model_id, Shift()) - restored.corrections.get(model_id, Shift())
        if _is_same(_ORIGIN, shift.of(_ORIGIN)):
            continue
        play.emit(events.Corrected(id=model_id, by=shift))
        fighter = restored.fighters.get(model_id)
        if fighter and not fighter.removed and (old := restored.sightings.get(fighter.marker)):
            _record(play, fighter.marker, shift.of(old))
    for marker, pose in left.sightings.items():
        if restored.standing_on(marker) and (marker in spent or pose == restored.sightings.get(marker)):
            _record(play, marker, pose)
    _take_in(play, left.sightings)
    return play.events()


def is_astray(game: Game, fighter: Fighter) -> bool:
    """Its marker lies somewhere other than where the game has it."""
    lies = game.sightings.get(fighter.marker)
    return lies is not None and not is_near(lies, fighter.pose, slack(game, fighter), RIGHT_WAY_DEG)


def slack(game: Game, fighter: Fighter) -> float:
    """How far its marker may lie from its place."""
    return STAND_OFF_IN + game.options.near_enough if game.enemies_of(fighter.id) else NUDGE_IN


def _record(play: Play, marker: MarkerId, pose: Pose) -> None:
    """Notes where a marker lies, and moves no model."""
    if not _is_same(play.game.sightings.get(marker), pose):
        play.emit(events.Sighted(marker=marker, pose=pose))


def _is_same(old: Pose | None, new: Pose) -> bool:
    return old is not None and is_near(old, new, _SAME_IN, _SAME_DEG)


def _correct(play: Play, marker: MarkerId, pose: Pose) -> None:
    fighter = play.game.standing_on(marker)
    old = play.game.sightings.get(marker, fighter.pose if fighter else None)
    if old is None or _is_same(old, pose):
        return
    play.emit(events.Sighted(marker=marker, pose=pose))
    if fighter:
        play.emit(events.Corrected(id=fighter.id, by=Shift.between(old, pose)))


def _take_in(play: Play, markers: Mapping[MarkerId, Pose], insisted: Collection[MarkerId] = ()) -> None:
    for marker in sorted(play.game.sightings.keys() - markers.keys()):
        _vanished(play, marker)
    for marker, pose in markers.items():
        fighter = play.game.standing_on(marker)
        must_count = fighter and marker in insisted and is_astray(play.game, fighter)
        if not (must_count or _is_news(play.game, marker, pose)):
            continue
        play.emit(events.Sighted(marker=marker, pose=pose))
        if fighter:
            _moved(play, fighter, pose)
        else:
            _newcomer(play, marker, pose)


def _is_news(game: Game, marker: MarkerId, pose: Pose) -> bool:
    old, fighter = game.sightings.get(marker), game.standing_on(marker)
    if old and fighter and not _is_same(old, fighter.pose):
        # The game keeps this model apart from its marker, and a second reading must not snap it back.
        return not is_untouched(old, pose)
    return not _is_same(old, pose)


def _as_ordered(game: Game, rings: Mapping[MarkerId, Pose]) -> dict[MarkerId, Pose]:
    """The rings with facings. One shows no front, so it faces as the game or its order has it."""
    poses = dict(rings)
    for fighter in (fighter for fighter in game.in_play if fighter.marker in rings):
        lies = rings[fighter.marker]
        last = game.sightings.get(fighter.marker)
        order = game.pending_for(fighter.id)
        if math.dist(lies.at, fighter.pose.at) <= slack(game, fighter):
            poses[fighter.marker] = replace(lies, facing=fighter.pose.facing)
        elif order and is_at_its_ghost(game, order, lies.at):
            poses[fighter.marker] = replace(lies, facing=order.end.facing)
        elif last and math.dist(lies.at, last.at) <= REREAD_IN:
            poses[fighter.marker] = replace(lies, facing=last.facing)
    return poses


def _vanished(play: Play, marker: MarkerId) -> None:
    """Forgets a marker that is gone, and in set-up withdraws a model on it that nobody has named.

    In a game, a model's marker is never forgotten: where it last lay will tell if it has moved.
    """
    fighter = play.game.standing_on(marker)
    if fighter and play.game.phase is not Phase.SETUP:
        return
    play.emit(events.Sighted(marker=marker, pose=None))
    if fighter and fighter.player in (None, Player()):
        play.emit(events.Withdrawn(id=fighter.id))


def _newcomer(play: Play, marker: MarkerId, pose: Pose) -> None:
    """Enters a model for a new marker, in set-up. Once the game has begun, the page asks instead."""
    game = play.game
    destroyed = any(fighter.marker == marker for fighter in game.fighters.values())
    if game.phase is Phase.SETUP and not destroyed and len(game.in_play) < roster.MOST_MODELS:
        roster.enter(play, marker, pose, Player() if side_of(marker) is Side.HERO else None)


def _moved(play: Play, fighter: Fighter, pose: Pose) -> None:
    game = play.game
    order = game.pending_for(fighter.id)
    if game.enemies_of(fighter.id):
        _moved_in_a_fight(play, fighter, pose)
    elif order and needs_a_hand(game, order):
        if has_landed(game, order, pose):  # if not, its order holds still, and the page gives a hint
            horde.carry_out(play, order, pose)
    elif won := _charge_won(game, fighter, pose):
        horde.carry_out(play, won, pose)  # it was left elsewhere at first, but its dice were enough
    elif _is_being_charged(game, fighter):
        return  # chargers are about to be set flush against it
    else:
        play.emit(events.Moved(id=fighter.id, pose=pose, start=pose if game.phase is Phase.SETUP else None))


def _charge_won(game: Game, zombie: Fighter, pose: Pose) -> Order | None:
    """Its order, if that is a charge which arrives with the zombie here."""
    own_orders = (order for order in game.orders if order.id == zombie.id)
    return next((order for order in own_orders if charge_arrives(game, order, pose.at)), None)


def _is_being_charged(game: Game, hero: Fighter) -> bool:
    if game.phase not in HORDE_PHASES:
        return False
    return any(order.target == hero.id and order.needs for order in game.pending)


def _moved_in_a_fight(play: Play, fighter: Fighter, pose: Pose) -> None:
    """Follows a fighter's marker only if it turns to another face, or is a hero's who may walk away."""
    game = play.game
    turned = turn(fighter.pose.facing, pose.facing)
    if math.dist(pose.at, fighter.pose.at) > _A_STEP_IN and not touches_an_enemy(game, fighter, pose.at):
        may_leave = is_free(game, fighter) or (game.options.just_the_horde and fighter.side is Side.HERO)
        if game.phase is Phase.HEROES_MOVE and may_leave:
            leave_fights(play, fighter)
            play.emit(events.Moved(id=fighter.id, pose=pose))
    elif abs(turned) > RIGHT_WAY_DEG:
        facing = compass(fighter.pose.facing + 90 * round(turned / 90))
        play.emit(events.Moved(id=fighter.id, pose=replace(fighter.pose, facing=facing)))
