"""Whether this print, light, camera and height will do, and the one thing to change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.card_sheet import CardSearch, card_sheet, printed_and_seen
from calibration.errors import N_, CalibrationError
from calibration.lens import FrameSize
from calibration.model import Pixel, TableSize, size_of
from calibration.top_view import TopView
from vision.detection.collars import MARKER_PX
from vision.detection.colourless import NO_COLOUR, markers_have_no_colour
from vision.detection.detector import Detector
from vision.findings import FEWEST_PIXELS, Finding, check_inks, check_light, check_pixels
from vision.quality import marker_pixels
from vision.rehearsal import trial
from vision.rehearsal.framing import Framing, part_of_the_picture
from vision.rehearsal.plane import Matches, Plane
from vision.rehearsal.trial import Trial

Verdict = Literal["works", "doubtful", "fails", "unknown"]
_GOOD_SHARE, _POOR_SHARE = 0.9, 0.7
"""Shares of the markers that are read under a model: on every sheet, and on all together."""
_HEADLINES: dict[Verdict, str] = {
    "works": N_("This will work. If all four corners of the table show, cut the kit out."),
    "doubtful": N_("This may do, but some models could be missed."),
    "fails": N_("This will not work yet. Do not cut anything."),
    "unknown": N_("The card sheet is in view, but no marker sheet is read."),
}


@dataclass(frozen=True)
class SheetScore:
    outline: list[Pixel]
    read: int
    printed: int
    is_weak: bool


@dataclass(frozen=True)
class Rehearsal:
    verdict: Verdict
    change: Finding | None
    facts: list[Finding]
    sheets: list[SheetScore]
    table: list[Pixel]
    """The outline that a table of the game's size would have, where it fits the picture best."""

    @property
    def headline(self) -> Finding:
        return Finding(_HEADLINES[self.verdict])


def rehearse(picture: Picture, table: TableSize) -> Rehearsal | None:
    """Judges a picture of the uncut sheets. None if it does not show the card sheet."""
    found = card_sheet(CardSearch(picture))
    if not found:
        return None
    try:
        return _judge(picture, printed_and_seen(found), table)
    except CalibrationError as fault:
        return Rehearsal("fails", Finding(fault.template, **fault.fields), [], [], [])


def _judge(picture: Picture, cards: Matches, table: TableSize) -> Rehearsal:
    size = size_of(picture)
    plane = Plane.of(size, cards)
    top = TopView(plane.ground(table))
    reads = Detector().read(view := top.straighten(picture))
    if seen := [trial.printed_and_seen(top, reads, sheet) for sheet in trial.sheets_in(top, reads)]:
        plane = Plane.of(size, cards, seen)
        top = TopView(plane.ground(table))
        reads = Detector().read(view := top.straighten(picture))
    trials = sorted(trial.try_the_sheets(top, view, reads), key=lambda each: (each.share, _pixels(top, each)))
    sheets = [_score(top, each) for each in trials]
    middles = [cards[1].mean(0), *(np.mean(sheet.outline, axis=0) for sheet in sheets)]
    framing = Framing.of(plane, top.calibration, table, np.array(middles))
    changes = list(_changes(top, view, trials, framing))
    verdict = _verdict(trials, framing, has_a_cause=bool(changes))
    if verdict == "unknown":
        changes = [
            Finding(
                "Lay the uncut marker sheets flat in the camera's sight; if they lie there already, check"
                " that they are printed in colour, and well lit."
            )
        ]
    facts = [*_sheet_facts(sheets, size), *framing.facts()]
    return Rehearsal(verdict, changes[0] if changes else None, facts, sheets, _as_pixels(framing.outline))


def _verdict(trials: list[Trial], framing: Framing, *, has_a_cause: bool) -> Verdict:
    if not trials:
        return "fails" if has_a_cause else "unknown"
    share = sum(each.read for each in trials) / sum(len(each.places) for each in trials)
    if share < _POOR_SHARE or framing.is_far_too_close:
        return "fails"
    return "doubtful" if has_a_cause else "works"


def _changes(top: TopView, view: Picture, trials: list[Trial], framing: Framing) -> Iterator[Finding]:
    """What to put right, the most pressing first. A flaw that costs no marker is not worth a word."""
    yield from framing.changes()
    if not trials and markers_have_no_colour(view):
        yield Finding(NO_COLOUR)
    if not trials:
        yield from check_light(view, FEWEST_PIXELS)
    elif (weakest := trials[0]).share < _GOOD_SHARE:
        pixels = _pixels(top, weakest)
        yield from check_pixels(pixels)
        yield from check_light(_paper(view, weakest), pixels)
        yield from check_inks(view, weakest.bare, pixels)
        yield Finding(
            "Markers are missed {where}, and the picture does not show why; flatten the sheet, shade it from"
            " glare, and light it evenly.",
            where=part_of_the_picture(
                np.mean(_score(top, weakest).outline, axis=0), top.calibration.frame_size
            ),
        )
    if len(trials) == 1 and not trials[0].is_the_whole_kit:
        yield Finding(
            "Only one marker sheet is read; if another lies on the table, that place needs more light or a"
            " nearer camera, and if not, lay one where the camera sees worst."
        )


def _sheet_facts(sheets: list[SheetScore], size: FrameSize) -> Iterator[Finding]:
    if not sheets:
        return
    weakest = sheets[0]
    yield Finding(
        "Marker sheets found: {sheets}. Markers read, as if models stood on them: {read} of {printed}.",
        sheets=len(sheets),
        read=sum(sheet.read for sheet in sheets),
        printed=sum(sheet.printed for sheet in sheets),
    )
    if weakest.read < weakest.printed:
        yield Finding(
            "The weakest lies {where} of the picture, with {read} of {printed}.",
            where=part_of_the_picture(np.mean(weakest.outline, axis=0), size),
            read=weakest.read,
            printed=weakest.printed,
        )


def _score(top: TopView, sheet: Trial) -> SheetScore:
    middle, sides, angle = cv2.minAreaRect(sheet.places.astype(np.float32))
    box = cv2.boxPoints((middle, (sides[0] + MARKER_PX, sides[1] + MARKER_PX), angle))
    outline = top.calibration.to_pixels(top.to_inches(np.asarray(box, float)))
    return SheetScore(_as_pixels(outline), sheet.read, len(sheet.places), sheet.share < _GOOD_SHARE)


def _pixels(top: TopView, sheet: Trial) -> float:
    return marker_pixels(top.calibration, top.to_inches(sheet.places.mean(0, keepdims=True)))


def _paper(view: Picture, sheet: Trial) -> Picture:
    left, top = (sheet.places.min(0) - MARKER_PX / 2).clip(min=0).astype(int)
    right, bottom = (sheet.places.max(0) + MARKER_PX / 2).astype(int)
    return view[top:bottom, left:right]


def _as_pixels(points: Points) -> list[Pixel]:
    return [(x, y) for x, y in points.round(1).tolist()]
