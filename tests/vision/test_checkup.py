import cv2
import numpy as np
import pytest

from calibration.cards import Corner, card_pattern, clear_cards
from calibration.fit import from_cards
from calibration.model import size_of
from tests.drawn_table import TRUE, drawn_table
from tests.scoring import PICTURES, sample, truth
from vision.checkup import check_up, why_unread
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.pipeline.diagnosis import diagnose
from vision.tracking.observation import Tracking

PICTURE, CALIBRATION = sample("standard")
CORNERS = np.array(CALIBRATION.corners)
MODEL = max(truth("standard")["models"], key=lambda model: model["visible"])
AT = MODEL["x"], MODEL["y"]
PIXEL = CALIBRATION.to_pixels(np.array([AT]))[0].round().astype(int).tolist()


def spotted(colour, radius):
    return cv2.circle(PICTURE.copy(), PIXEL, radius, colour, cv2.FILLED)


def with_twin():
    (x, y), picture = PIXEL, PICTURE.copy()
    across, down = CALIBRATION.to_pixels(np.array([(2.5, 6.0)]))[0].astype(int)
    picture[down - 22 : down + 22, across - 22 : across + 22] = PICTURE[y - 22 : y + 22, x - 22 : x + 22]
    return picture


def washed_out(saturation):
    grey = cv2.cvtColor(cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(PICTURE, saturation, grey, 1 - saturation, 0)


def without_cards():
    picture = PICTURE.copy()
    for card in clear_cards(PICTURE):
        cv2.fillConvexPoly(picture, card.outline.round().astype(np.int32), (200, 200, 200))
    return picture


def mirrored():
    flipped = np.column_stack([size_of(PICTURE)[0] - 1 - CORNERS[:, 0], CORNERS[:, 1]])
    return cv2.flip(PICTURE, 1), CALIBRATION.with_corners(flipped[[1, 0, 3, 2]])


@pytest.mark.parametrize("name", PICTURES)
def test_a_good_picture_needs_nothing(name):
    assert check_up(*sample(name)) == []


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda: (cv2.resize(PICTURE, (854, 480)), CALIBRATION.resized((854, 480))), "pixels across"),
        (lambda: (cv2.GaussianBlur(PICTURE, (0, 0), 3), CALIBRATION), "out of focus"),
        (lambda: (spotted((255, 255, 255), 90), CALIBRATION), "Glare"),
        (lambda: (PICTURE // 5, CALIBRATION), "too dark"),
        (
            lambda: (np.roll(PICTURE, 150, 0), CALIBRATION.with_corners(np.add(CORNERS, (0, 150)))),
            "out of view",
        ),
        (mirrored, "mirrored"),
        (lambda: (PICTURE, CALIBRATION.model_copy(update={"width": 30, "depth": 30})), "63% of their size"),
        (lambda: (PICTURE, CALIBRATION.model_copy(update={"depth": 36})), "look oval"),
        (lambda: (washed_out(0.5), CALIBRATION), "colours are pale"),
        (lambda: (cv2.convertScaleAbs(PICTURE, alpha=1.6), CALIBRATION), "overexposed"),
        (lambda: (cv2.GaussianBlur(PICTURE, (0, 0), 1.5), CALIBRATION), "out of focus"),
        (lambda: (PICTURE, CALIBRATION.for_table((43, 43))), "% of their size"),
        (lambda: (without_cards(), CALIBRATION.for_table((24, 24))), "50% of their size"),
        (lambda: (PICTURE, CALIBRATION.for_table((48, 44))), "look oval"),
        (lambda: (PICTURE, CALIBRATION.for_table((120, 120))), "250% of their size"),
        (lambda: (without_cards(), CALIBRATION.for_table((48, 36))), "look oval"),
        (lambda: (without_cards(), CALIBRATION.for_table((72, 48))), "look oval"),
        (lambda: (without_cards(), CALIBRATION.for_table((60, 60))), "% of their size"),
        (lambda: (without_cards(), CALIBRATION.for_table((40, 40))), "% of their size"),
        (lambda: (cv2.GaussianBlur(without_cards(), (0, 0), 3), CALIBRATION), "out of focus"),
        (lambda: (washed_out(0), CALIBRATION), "have no colour"),
        (
            lambda: (
                drawn_table((1, 1), print_scale=0.96),
                from_cards(drawn_table((1, 1), print_scale=0.96)),
            ),
            "in from",
        ),
        (lambda: (cv2.GaussianBlur(drawn_table(), (0, 0), 2), TRUE), "out of focus"),
        (lambda: sample("empty"), "No marker is read"),
        (lambda: (PICTURE, CALIBRATION.model_copy(update={"by_hand": True, "barrel": 0})), "lens"),
        (lambda: (with_twin(), CALIBRATION), f"more than one marker {MODEL['id']} "),
    ],
)
def test_each_fault_is_named_and_nothing_else_is_blamed(spoil, advice):
    findings = [str(finding) for finding in check_up(*spoil())]
    assert [advice in finding for finding in findings if "No marker is read" not in finding] in (
        [True],
        [],
    ), findings
    assert any(advice in finding for finding in findings)


def test_a_good_picture_with_no_cards_needs_nothing():
    assert check_up(without_cards(), CALIBRATION) == []


@pytest.mark.parametrize("cards", [True, False])
def test_an_empty_table_is_not_out_of_focus(cards):
    [finding] = check_up(drawn_table(cards=cards), TRUE)
    assert "No marker is read" in str(finding)


def test_an_empty_table_in_grey_has_no_grey_markers():
    picture, calibration = sample("empty")
    [finding] = check_up(cv2.cvtColor(picture[..., 1], cv2.COLOR_GRAY2BGR), calibration)
    assert "No marker is read" in str(finding)


def test_small_tags_like_the_cards_beside_the_table_are_not_measured():
    picture = PICTURE.copy()
    for row, corner in enumerate([*Corner, *Corner], 1):
        cells = np.pad(card_pattern(corner), 1, constant_values=True)
        picture[60 * row : 60 * row + 40, 40:80] = 255 * np.kron(cells, np.ones((5, 5)))[..., None]
    assert check_up(picture, CALIBRATION) == []


def test_a_lost_view_is_not_judged_by_its_old_corners():
    pipeline = Pipeline()
    pipeline.calibrate(Frame(PICTURE, 0), None)
    pipeline.take(Frame(PICTURE, 0), last=True)
    covered = Frame(np.full_like(PICTURE, 120), 5)
    assert pipeline.take(covered, last=True).tracking is Tracking.LOST
    assert ["moved or is covered" in str(finding) for finding in diagnose(pipeline, covered)] == [True]


def test_a_ring_colour_that_was_taught_on_the_mat_is_named():
    rings = Rings(
        colours=[("zombie", np.median(PICTURE[300:800, 700:1300], axis=(0, 1)).astype(int).tolist())]
    )
    [finding] = check_up(PICTURE, CALIBRATION, rings=rings)
    assert "the mat's own" in str(finding)


@pytest.mark.parametrize(
    ("picture", "neighbour", "why"),
    [
        (spotted((255, 255, 255), 30), 9, "Glare"),
        (spotted((9, 9, 9), 30), 9, "shadow"),
        (PICTURE, 0.8, "neighbour"),
        (spotted((90, 120, 160), 30), 9, "hidden"),
    ],
)
def test_why_a_marker_is_not_read(picture, neighbour, why):
    assert why in str(why_unread(picture, CALIBRATION, AT, np.array([AT]) + neighbour * np.array([1, 0])))
