"""Terrain that has left its outline: what becomes a clue, and what a piece takes with it."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass

import shapely
from pydantic import ValidationError

from rules.frozen import replace
from rules.game import events
from rules.game.clues import PieceClue, Weight
from rules.game.fighter import Fighter
from rules.game.layout import Outline, Piece
from rules.game.state import Phase
from rules.geometry import compass
from rules.play.horde import follow_the_table
from rules.play.play import Play
from rules.table import Pose

PUT_DOWN_S = 3
"""A piece that has lain elsewhere for so long has been left there."""
LOST_S = 10
"""People lift a house to get at a model, and put it back."""
_CARRIED_WITHIN_IN = 1.2
"""A model slides a little on a hill, and its marker is still measured by the hill's old outline."""


@dataclass(frozen=True)
class PieceSeen:
    """A piece that is not in its outline."""

    lies: Outline | None
    lasted_s: float


def watch_the_pieces(play: Play, pieces: Mapping[str, PieceSeen | None]) -> None:
    for key, seen in pieces.items():
        old = play.game.piece_clues.get(key)
        if (clue := _clue_after(old, seen, play.game.phase)) != old:
            try:
                play.emit(events.PieceNoticed(key=key, clue=clue))
            except ValidationError:  # it hangs farther off the table than an outline may
                continue


def _clue_after(old: PieceClue | None, seen: PieceSeen | None, phase: Phase) -> PieceClue | None:
    if seen is None:  # a used clue stays, for an undo to spend
        return old if old and old.weight is Weight.USED else None
    is_ripe = (
        seen.lasted_s >= PUT_DOWN_S if seen.lies else seen.lasted_s >= LOST_S and phase is not Phase.SETUP
    )
    if not is_ripe or (old and (old.weight is Weight.EXPLAINED or old.lies == seen.lies)):
        return old
    # Once following it has been undone, it is only asked about, wherever it is seen next.
    is_unfollowed = old is not None and old.weight is Weight.SPENT and old.lies is not None
    return PieceClue(seen.lies, Weight.SPENT if is_unfollowed else Weight.FRESH)


def push(play: Play, key: str, lies: Outline) -> None:
    """Moves a piece's outline, with the models that the piece has carried along."""
    game, piece = play.game, play.game.pieces[key]
    moved = piece.model_copy(update={"polygon": lies})
    pieces = {**game.pieces, key: moved}.values()
    play.emit(events.LaidOut(layout=game.layout.holding(pieces).mended()))
    play.emit(events.PieceNoticed(key=key, clue=PieceClue(play.game.pieces[key].polygon, Weight.USED)))
    if game.phase is not Phase.SETUP:
        for fighter in game.in_play:
            _carry(play, fighter, piece, lies)
    follow_the_table(play)


def _carry(play: Play, fighter: Fighter, piece: Piece, lies: Outline) -> None:
    """A model whose marker has gone along with the piece has made no move, though it was taken for one."""
    marker = play.game.sightings.get(fighter.marker)
    for stood in fighter.start, fighter.pose:
        if marker is None or not shapely.contains_xy(piece.shape, *stood.at):
            continue
        carried = _carried(stood, piece.polygon, lies)
        if math.dist(marker.at, carried.at) < min(_CARRIED_WITHIN_IN, math.dist(marker.at, stood.at)):
            pose = carried if play.game.enemies_of(fighter.id) else marker
            start = pose if stood == fighter.start else _carried(fighter.start, piece.polygon, lies)
            play.emit(events.Moved(id=fighter.id, pose=pose, start=start))
            return


def _carried(pose: Pose, old: Outline, new: Outline) -> Pose:
    """The pose, shifted and turned as the outline was."""
    before, after = ([complex(*corner) for corner in outline] for outline in (old, new))
    was_at, is_at = sum(before) / len(before), sum(after) / len(after)
    turn = cmath.phase(
        sum((b - is_at) * (a - was_at).conjugate() for a, b in zip(before, after, strict=False))
    )
    at = is_at + (complex(*pose.at) - was_at) * cmath.rect(1, turn)
    return replace(pose, x=at.real, y=at.imag, facing=compass(pose.facing - math.degrees(turn)))
