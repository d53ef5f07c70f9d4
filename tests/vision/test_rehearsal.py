from itertools import combinations

import cv2
import numpy as np
import pytest

from calibration.card_sheet import UncutCards
from calibration.cards import CARD_MM
from calibration.location import TableLocation
from calibration.model import from_corners, table_corners
from tests.drawn_sheets import SIZE, USUAL_SPOTS, drawn_sheets, pages
from tests.drawn_table import drawn_table
from vision.frames import Frame
from vision.kit.pages import COLUMNS, MARKER_PITCH
from vision.pipeline import Pipeline
from vision.rehearsal.marker_sheets import CELLS, still_uncut
from vision.rehearsal.verdict import rehearse
from vision.tracking.observation import Expectation, Expected, Sighting
from vision.tracking.photos import table_in_photo

TABLE = 48, 48


def counts(rehearsal):
    return sorted((sheet.read, sheet.printed) for sheet in rehearsal.sheets)


def facts(rehearsal):
    return " ".join(map(str, rehearsal.facts))


def test_a_sound_set_up_works_and_its_scale_is_true():
    rehearsal = rehearse(drawn_sheets(), TABLE)
    assert (rehearsal.verdict, rehearsal.change, counts(rehearsal)) == ("works", None, [(20, 20)] * 2)
    assert np.ptp(rehearsal.table, axis=0) == pytest.approx([48 * 25.4 * 0.8] * 2, rel=0.02)


def test_squares_with_other_counts_are_read_aslant_and_bare_paper_is_not_missed():
    rehearsal = rehearse(drawn_sheets(pages(7, 23, squares=True), px_per_mm=0.75, slant=0.15), TABLE)
    assert (rehearsal.verdict, counts(rehearsal)) == ("works", [(10, 10), (20, 20)])
    assert "far edge, at the top" in facts(rehearsal)


def test_the_sheet_under_glare_is_the_weakest():
    picture = drawn_sheets()
    cv2.circle(picture, (1136, 928), 50, (255, 255, 255), cv2.FILLED)
    rehearsal = rehearse(picture, TABLE)
    assert rehearsal.verdict == "doubtful"
    assert [(sheet.is_weak, sheet.printed) for sheet in rehearsal.sheets] == [(True, 20), (False, 20)]
    assert "weakest lies at the bottom right" in facts(rehearsal)
    assert "glare" in str(rehearsal.change)


def test_a_larger_table_needs_the_camera_farther_off():
    rehearsal = rehearse(drawn_sheets(), (72, 72))
    assert rehearsal.verdict == "fails"
    assert "about 25% farther" in str(rehearsal.change)


@pytest.mark.parametrize(
    ("picture", "verdict", "change"),
    [
        (lambda: drawn_sheets(px_per_mm=0.33), ("doubtful", "fails"), "bring the camera closer"),
        (
            lambda: drawn_sheets([p.mean(2, keepdims=True).repeat(3, 2).astype("u1") for p in pages()]),
            ("fails", "unknown"),
            "in colour",
        ),
        (lambda: drawn_sheets(pages()[-1:], USUAL_SPOTS[-1:]), ("unknown",), "Lay the uncut marker sheets"),
        (lambda: drawn_sheets(pages()[1:], USUAL_SPOTS[1:]), ("doubtful",), "Only one marker sheet"),
    ],
    ids=["far", "grey", "cards alone", "one sheet"],
)
def test_the_one_thing_to_change(picture, verdict, change):
    rehearsal = rehearse(picture(), TABLE)
    assert rehearsal.verdict in verdict
    assert change in str(rehearsal.change)


def test_cards_that_are_cut_out_are_no_rehearsal():
    assert rehearse(drawn_table(), TABLE) is None


@pytest.mark.parametrize("table", [TABLE, (7.1, 7.1)])
def test_the_card_sheet_is_never_a_table(table):
    pipeline, frame = Pipeline(), Frame(drawn_sheets(), 0)
    assert pipeline.take(frame, Expected(table), last=True).fault == UncutCards()
    with pytest.raises(UncutCards):
        pipeline.calibrate(frame, None, Expected(table))
    with pytest.raises(UncutCards):
        table_in_photo(frame.picture, table, None, CARD_MM)
    assert pipeline.location is None


def test_the_card_sheet_is_no_rehearsal_once_models_stand_on_the_table():
    expected = Expected(TABLE, standing=(Expectation("Z1", 10, 10, 0),))
    seen = Pipeline().take(Frame(drawn_sheets(), 0), expected, last=True)
    assert (seen.uncut, "don't fit a table" in str(seen.fault)) == (False, True)


def test_on_a_known_table_the_sheets_markers_are_no_models():
    corners = (table_corners(*TABLE)[::-1] - 24) * 25.4 * 0.8 + np.divide(SIZE, 2)
    frame = Frame(drawn_sheets(), 0)
    pipeline = Pipeline.trusting(TableLocation(from_corners(corners, SIZE, TABLE)), frame)
    assert pipeline.take(frame, last=True).sightings == ()
    assert pipeline.observation.uncut


@pytest.mark.parametrize(("count", "astray_mm", "uncut"), [(12, 0.3, 12), (12, 3, 0), (COLUMNS, 0, 0)])
def test_models_in_ranks_are_not_taken_for_a_sheet(count, astray_mm, uncut):
    cells = np.array([(n % COLUMNS, -(n // COLUMNS)) for n in range(count)]) * MARKER_PITCH
    places = 20 + np.random.default_rng(0).normal(cells, astray_mm) / 25.4
    ranks = tuple(Sighting(f"Z{11 + n}", "zombie", x, y, 0, True) for n, (x, y) in enumerate(places))
    assert len(still_uncut(ranks)) == uncut


def test_any_two_models_may_stand_as_their_markers_were_printed():
    for cells in combinations(range(2 * COLUMNS), 2):
        pair = tuple(
            Sighting(f"H{cell + 1}", "hero", 20 + CELLS[cell].real, 20 + CELLS[cell].imag, 0, True)
            for cell in cells
        )
        assert not still_uncut(pair)
