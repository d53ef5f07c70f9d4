"""What the camera's word does to the game. It moves models and ticks off orders, and nothing more."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.game import events
from rules.game.charges import is_free
from rules.game.events import Event
from rules.game.fighter import NUDGE_IN, Fighter, MarkerId, Player, is_near
from rules.game.state import HORDE_PHASES, Game, Phase
from rules.geometry import compass, turn
from rules.play import horde, roster
from rules.play.moving import leave_fights
from rules.play.play import Play
from rules.table import Pose, Side

_SAME_IN, _SAME_DEG = 0.02, 1


@dataclass(frozen=True)
class Report:
    """Where the camera believes every marker to lie."""

    markers: Mapping[MarkerId, Pose]
    faceless: bool = False
    """They are plain rings, whose facings are only guesses."""


def notice(game: Game, report: Report, *, recalibrated: bool = False) -> tuple[Event, ...]:
    """Only news counts. So a model placed by hand, or put back by an undo, stays until it is moved again."""
    play = Play(game, iter(()), 0)
    markers = _as_ordered(game, report.markers) if report.faceless else report.markers
    for marker in sorted(game.sightings.keys() - markers.keys()):
        _vanished(play, marker)
    for marker, pose in markers.items():
        old = game.sightings.get(marker)
        if old and is_near(old, pose, _SAME_IN, _SAME_DEG):
            continue
        play.emit(events.Sighted(marker=marker, pose=pose))
        fighter = next((f for f in play.game.in_play if f.marker == marker), None)
        if fighter is None:
            _newcomer(play, marker, pose)
        elif recalibrated and old:
            start, now = (_shifted(each, old, pose) for each in (fighter.start, fighter.pose))
            play.emit(events.Moved(id=fighter.id, pose=now, start=start))
        else:
            _moved(play, fighter, pose)
    return play.events()


def is_astray(game: Game, fighter: Fighter) -> bool:
    """Its marker lies somewhere other than where the game has it."""
    lies = game.sightings.get(fighter.marker)
    return lies is not None and not is_near(lies, fighter.pose, _slack(game, fighter), horde.RIGHT_WAY_DEG)


def _slack(game: Game, fighter: Fighter) -> float:
    """How far its marker may lie from its place."""
    return horde.IN_CONTACT_IN if game.enemies_of(fighter.id) else NUDGE_IN


def _as_ordered(game: Game, rings: Mapping[MarkerId, Pose]) -> dict[MarkerId, Pose]:
    """A ring that lies where its order ends, or where the game has it, faces as it should."""
    poses, ends = dict(rings), {order.id: order.end for order in game.pending}
    for fighter in (fighter for fighter in game.in_play if fighter.marker in rings):
        lies, end = rings[fighter.marker], ends.get(fighter.id)
        stayed = math.dist(lies.at, fighter.pose.at) <= _slack(game, fighter)
        if stayed or (end and math.dist(lies.at, end.at) <= horde.IN_CONTACT_IN):
            poses[fighter.marker] = replace(
                lies, facing=end.facing if end and not stayed else fighter.pose.facing
            )
    return poses


def _vanished(play: Play, marker: MarkerId) -> None:
    play.emit(events.Sighted(marker=marker, pose=None))
    if play.game.phase is Phase.SETUP:
        unclaimed = (f for f in play.game.in_play if f.marker == marker and f.player in (None, Player()))
        play.emit(*(events.Withdrawn(id=fighter.id) for fighter in unclaimed))


def _newcomer(play: Play, marker: MarkerId, pose: Pose) -> None:
    """Once the game has begun, the page asks the game master."""
    game = play.game
    destroyed = any(fighter.marker == marker for fighter in game.fighters.values())
    if game.phase is Phase.SETUP and not destroyed and len(game.fighters) < roster.MOST_MODELS:
        roster.enter(play, marker, pose, Player() if roster.side_of(marker) is Side.HERO else None)


def _moved(play: Play, fighter: Fighter, pose: Pose) -> None:
    game = play.game
    order = game.pending_for(fighter.id)
    if game.enemies_of(fighter.id):
        _moved_in_a_fight(play, fighter, pose)
    elif order and horde.needs_a_hand(game, order):
        if horde.has_landed(order, pose):  # if not, its order holds still, and the page gives a hint
            horde.carry_out(play, order, pose)
    elif game.phase in HORDE_PHASES and any(
        order.target == fighter.id and order.needs for order in game.pending
    ):
        return  # chargers are about to be set flush against it
    else:
        play.emit(events.Moved(id=fighter.id, pose=pose, start=pose if game.phase is Phase.SETUP else None))


def _moved_in_a_fight(play: Play, fighter: Fighter, pose: Pose) -> None:
    if math.dist(pose.at, fighter.pose.at) > horde.IN_CONTACT_IN:
        if play.game.phase is Phase.HEROES_MOVE and is_free(play.game, fighter):
            leave_fights(play, fighter)
            play.emit(events.Moved(id=fighter.id, pose=pose))
    elif quarters := round(turn(fighter.pose.facing, pose.facing) / 90):
        facing = compass(fighter.pose.facing + 90 * quarters)
        play.emit(events.Moved(id=fighter.id, pose=replace(fighter.pose, facing=facing)))


def _shifted(pose: Pose, old: Pose, new: Pose) -> Pose:
    return Pose(
        pose.x + new.x - old.x, pose.y + new.y - old.y, compass(pose.facing + new.facing - old.facing)
    )
