"""Cards that lie in from the table's edges, and cards that are there but cannot be read."""

import cv2
import numpy as np
import pytest

from calibration.cards import Corner
from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.model import table_corners
from tests.drawn_table import TRUE, drawn_table, pixel_box
from tests.scoring import sample


def error_in(calibration):
    corners = table_corners(48, 48)
    return np.abs(calibration.to_inches(TRUE.to_pixels(corners)) - corners).max()


@pytest.mark.parametrize("inset", [(0.5, 0.5), (1, 1), (2, 2), (3, 3), (1, 0.7)])
def test_cards_that_lie_in_from_the_edges_give_way_to_the_edges(inset):
    assert error_in(from_cards(drawn_table(inset))) < 0.15


@pytest.mark.parametrize("inches", [1, 2])
def test_with_no_edges_to_go_by_the_distance_is_told_and_the_size_that_is_offered_fits(inches):
    picture, side = drawn_table((inches, inches), edges=False), 48 - 2 * inches
    with pytest.raises(CalibrationError, match=f'about {inches}.0" in from .* {side}" x {side}"'):
        from_cards(picture)
    assert from_cards(picture, (side, side)).to_inches(TRUE.to_pixels(np.array([24.0, 24]))) == pytest.approx(
        side / 2, abs=0.1
    )


@pytest.mark.parametrize("print_scale", [0.95, 1.04])
def test_flush_cards_of_another_size_stay_flush(print_scale):
    assert error_in(from_cards(drawn_table(print_scale=print_scale))) < 0.15


@pytest.mark.parametrize(("print_scale", "card_mm"), [(1.03, 93), (1.04, 93), (1.05, 94), (1.05, 95)])
def test_a_large_print_with_no_edges_is_refused_until_a_card_has_been_measured(print_scale, card_mm):
    picture = drawn_table(print_scale=print_scale, edges=False)
    with pytest.raises(CalibrationError, match=r"in from .* printed too large; measure one. If it is 90 mm"):
        from_cards(picture)
    assert error_in(from_cards(picture, card_mm=card_mm)) < 0.15


@pytest.mark.parametrize("print_scale", [0.95, 1.04])
def test_measured_cards_that_lie_in_from_the_edges_are_still_noticed(print_scale):
    card_mm = 90 * print_scale
    assert error_in(from_cards(drawn_table((1, 1), print_scale=print_scale), card_mm=card_mm)) < 0.15
    with pytest.raises(CalibrationError, match=r'about 1\.[01]" in from'):
        from_cards(drawn_table((1, 1), print_scale=print_scale, edges=False), card_mm=card_mm)


def test_a_smaller_field_that_is_marked_out_on_purpose_is_not_widened():
    corner = from_cards(drawn_table((2, 2)), (44, 44)).corners[0]
    assert TRUE.to_inches(np.array(corner)) == pytest.approx((2, 2), abs=0.1)


def test_blurred_cards_are_named():
    picture = drawn_table()
    picture[:400] = cv2.GaussianBlur(picture, (0, 0), 7)[:400]
    with pytest.raises(CalibrationError, match="too blurred to read"):
        from_cards(picture)


def test_cards_behind_a_rim_are_named():
    picture = drawn_table()
    picture[pixel_box(-1, -1, 49, 0.75)] = 50, 70, 100
    with pytest.raises(CalibrationError, match="partly hidden"):
        from_cards(picture)


@pytest.mark.parametrize("name", ["empty", "720p", "crowded"])
def test_cards_that_are_covered_are_neither_blurred_nor_partly_hidden(name):
    picture, calibration = sample(name)[0].copy(), sample(name)[1]
    for corner in Corner.NORTH_EAST, Corner.NORTH_WEST:
        x, y = calibration.to_pixels(np.array(corner.card_centre(48, 48))).astype(int)
        reach = len(picture) // 25
        cv2.rectangle(picture, (x - reach, y - reach), (x + reach, y + reach), (70, 80, 90), cv2.FILLED)
    with pytest.raises(CalibrationError, match="are not in view"):
        from_cards(picture)
