"""What the camera's word does to the game: it moves models, ticks off orders and leaves clues."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rules.frozen import replace
from rules.game import events
from rules.game.clues import OUT_OF_SIGHT, Clue, Sign, Weight
from rules.game.events import Event
from rules.game.fighter import MarkerId, Player, is_bump, is_near, side_of
from rules.game.history import Entry, History, spent_markers
from rules.game.landing import is_astray, is_untouched
from rules.game.rings import twin_of, with_facings
from rules.game.shift import Shift
from rules.game.state import HORDE_PHASES, Game, Phase
from rules.play import horde, roster
from rules.play.doubting import note
from rules.play.moving import unflush
from rules.play.play import Play
from rules.play.put_down import put_down
from rules.play.waiting import Watch, follow_held_moves, forget_what_is_settled, keep_watch
from rules.table import Pose, Side

_SAME_IN, _SAME_DEG = 0.02, 1
"""Poses that differ by no more than this are one and the same."""
_ORIGIN = Pose(0, 0, 0)


@dataclass(frozen=True)
class Report:
    """Where the camera believes every marker to lie."""

    markers: Mapping[MarkerId, Pose]
    faceless: bool = False
    """The markers are plain rings, whose facings are only guesses."""
    corrections: Mapping[MarkerId, Pose] = field(default_factory=dict)
    """Where these markers lay all along, now that the table is mapped otherwise."""
    ignored: Collection[MarkerId] = ()
    """These markers' places are noted, but their models keep their own."""
    insisted: Collection[MarkerId] = ()
    """These markers count even if they lie where they did: somebody has taken a photo on purpose."""

    watch: Watch | None = None
    """None unless the camera sees the table at this moment."""

    def heard(self) -> "Report":
        """The report as it stands once the game has taken it in, which must not count anything twice."""
        return Report(self.markers, self.faceless, watch=self.watch and replace(self.watch, pieces={}))


def notice(game: Game, report: Report | None) -> tuple[Event, ...]:
    """The events that follow from a report, or with none, from the clues that the game holds.

    Only news counts. So a model placed by hand, or put back by an undo, stays until it is moved again.
    """
    play = Play(game, iter(()), 0)
    if report:
        _hear(play, report)
    follow_held_moves(play)
    unflush(play, game)
    forget_what_is_settled(play)
    if report and report.watch:
        keep_watch(play, report.watch)
    if report and report.faceless:
        _suspect_swaps(play, game)
    roster.set_evening(play, play.game.scenario.evening)
    return play.events()


def _hear(play: Play, report: Report) -> None:
    for marker, pose in report.corrections.items():
        _correct(play, marker, pose)
    for marker in report.ignored:
        _record(play, marker, report.markers[marker])
        note(play, marker, None)
    game, markers = play.game, report.markers
    if report.faceless:
        markers = with_facings(
            game, markers, game.pending if game.phase in HORDE_PHASES else horde.preview(game)
        )
    in_view = report.watch.in_view if report.watch else ()
    back = {marker for marker, clue in game.clues.items() if clue.sign in OUT_OF_SIGHT and marker in in_view}
    astray = {
        each.marker for each in game.in_play if each.marker in report.insisted and is_astray(game, each)
    }
    _take_in(play, markers, insisted=back | astray)
    if game.phase is Phase.SETUP and not (report.watch or markers):
        for marker in game.clues:  # there is no camera to doubt anybody
            note(play, marker, None)


def _suspect_swaps(play: Play, before: Game) -> None:
    for hero in play.game.heroes:
        has_just_moved = hero.id in before.fighters and not is_untouched(
            before.fighters[hero.id].pose, hero.pose
        )
        twin = twin_of(play.game, hero) if has_just_moved else None
        if twin and play.game.sign_of(twin) is not Sign.TWIN:
            note(play, hero.marker, Clue(Sign.TWIN, play.game.round, rival=twin.id))


def caught_up(history: History, step: Entry) -> Entry:
    """An undo or a redo, with the events that tell the restored game what the camera has said since.

    So taking back a token takes back no move and no recalibration. Models whose moves are taken back get
    ghosts to go back to. Taking back an answer about the table tells nothing, so that it is asked again.
    """
    undone, trial = history.undone_by(step), history.fork()
    trial.add(step)
    if trial.game.ending or any(each.settles_the_table for each in undone):
        return step
    spent = {marker for each in undone for marker in spent_markers(each, history.game)}
    return step.model_copy(update={"events": _catch_up(trial.game, history.game, spent)})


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
    for marker in sorted(markers, key=lambda marker: _turn_to_be_heard(play.game, marker)):
        fighter, lay = play.game.standing_on(marker), play.game.sightings.get(marker)
        if marker not in insisted and not _is_news(play.game, marker, markers[marker]):
            continue
        _record(play, marker, markers[marker])
        if fighter:
            put_down(play, fighter, lay)
        elif play.game.phase is Phase.SETUP or not (lay and is_bump(lay, markers[marker])):
            _newcomer(play, marker, markers[marker])


def _turn_to_be_heard(game: Game, marker: MarkerId) -> tuple[bool, bool]:
    """Heroes come first, since the horde's moves hang on theirs, and chargers last, since dice replan."""
    fighter = game.standing_on(marker)
    order = game.pending_for(fighter.id) if fighter else None
    return (fighter.side if fighter else side_of(marker)) is Side.ZOMBIE, bool(order and order.needs)


def _is_news(game: Game, marker: MarkerId, pose: Pose) -> bool:
    old, fighter = game.sightings.get(marker), game.standing_on(marker)
    if old and fighter and (marker in game.clues or not _is_same(old, fighter.pose)):
        # A second reading must not snap a model back to its marker, nor stir up what was seen of it.
        return not is_untouched(old, pose)
    return not _is_same(old, pose)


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
    """Enters a model for a new marker, in set-up. Once the game has begun, the marker is only a clue."""
    game, old = play.game, play.game.clues.get(marker)
    if game.phase is not Phase.SETUP:
        # A kill that the camera concluded is remembered, in case its zombie is put back.
        slayer = old.rival if old and (old.weight is Weight.USED or old.sign is Sign.APPEARED) else None
        note(play, marker, Clue(Sign.APPEARED, game.round, rival=slayer))
    elif marker not in game.last_on_markers and len(game.in_play) < roster.MOST_MODELS:
        roster.enter(play, marker, pose, Player() if side_of(marker) is Side.HERO else None)
