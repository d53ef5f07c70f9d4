"""The samples, spoiled as a real evening spoils them."""

import cv2
import numpy as np
import pytest

from calibration.cards import Corner
from calibration.errors import CalibrationError
from calibration.fit import SEARCHES_FOR_A_FOURTH, CardCollector, from_cards
from calibration.model import table_corners
from tests.scoring import sample, truth

SOUTH_WEST, SOUTH_EAST, NORTH_EAST, NORTH_WEST = Corner
CARD = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * 45 / 25.4


def error_mm(calibration, name="standard"):
    corners = calibration.to_inches(np.array(truth(name)["corners"]))
    return 25.4 * np.linalg.norm(corners - table_corners(48, 48), axis=1).max()


def place(corner):
    return np.array(corner.card_centre(48, 48))


def paper_at(inches, name="standard"):
    return np.float32(sample(name)[1].to_pixels(CARD + inches))


def covered(*corners, name="standard"):
    papers = [np.int32(paper_at(place(corner), name)) for corner in corners]
    return cv2.fillPoly(sample(name)[0].copy(), papers, (70, 80, 90))


def with_card(picture, corner, inches, quarters=0):
    """With a copy of one of the standard sample's cards laid at this place."""
    to = np.roll(paper_at(inches), quarters, axis=0)
    shift = cv2.getPerspectiveTransform(paper_at(place(corner)), to)
    card = cv2.warpPerspective(sample("standard")[0], shift, picture.shape[1::-1])
    return np.where(cv2.fillPoly(np.zeros_like(picture), [np.int32(to)], (1, 1, 1)), card, picture)


def blurred(picture):
    return np.uint8(255 * cv2.GaussianBlur(np.float32(picture / 255) ** 2.2, (0, 0), 2.5) ** (1 / 2.2))


def shiny(picture):
    """Each card curls up towards a lamp on its right."""
    light = np.float32(picture / 255) ** 2.2
    for corner in Corner:
        x, y, width, height = cv2.boundingRect(paper_at(place(corner)))
        card = light[y : y + height, x : x + width]
        card += 1.2 * np.percentile(card, 80) * np.linspace(0, 1, width)[:, None] ** 2
    return np.uint8(255 * light.clip(0, 1) ** (1 / 2.2))


def pale(picture):
    return np.uint8(picture * 0.08 + 200)


@pytest.mark.parametrize("spoil", [blurred, shiny, pale])
def test_spoiled_cards_are_found_and_measured(spoil):
    assert error_mm(from_cards(spoil(sample("standard")[0]))) < 2


@pytest.mark.parametrize("name", ["tilted", "wide-lens"])
@pytest.mark.parametrize("corner", Corner)
def test_three_cards_give_the_corners_and_the_lens(name, corner):
    calibration = from_cards(covered(corner, name=name))
    assert error_mm(calibration, name) < 5
    assert calibration.barrel == pytest.approx(sample(name)[1].barrel, abs=0.015)


@pytest.mark.parametrize("hidden", [SOUTH_WEST, NORTH_EAST])
def test_three_cards_may_be_turned_and_shuffled(hidden):
    picture = with_card(covered(hidden), SOUTH_EAST, place(NORTH_WEST), quarters=1)
    picture = with_card(picture, NORTH_WEST, place(SOUTH_EAST), quarters=2)
    assert error_mm(from_cards(picture)) < 5


@pytest.mark.parametrize("hidden", [(), (SOUTH_WEST,), (NORTH_EAST,)])
@pytest.mark.parametrize("spare_at", [(54, 4), (6, 2)])
def test_a_spare_card_is_ignored(hidden, spare_at):
    assert error_mm(from_cards(with_card(covered(*hidden), SOUTH_WEST, spare_at))) < 3


@pytest.mark.parametrize("hidden", [(), (NORTH_EAST,)])
@pytest.mark.parametrize("table", [(72, 48), (48, 36), (44, 48), (36, 36)])
def test_a_wrong_table_size_is_named(hidden, table):
    with pytest.raises(CalibrationError, match="don't fit a table"):
        from_cards(covered(*hidden), table)


def test_a_mirrored_picture_is_named_even_when_blurred():
    with pytest.raises(CalibrationError, match="mirrored"):
        from_cards(cv2.flip(blurred(covered(NORTH_EAST)), 1))


def test_two_cards_are_too_few():
    with pytest.raises(CalibrationError, match="2 of the four corner cards are not in view"):
        from_cards(covered(SOUTH_EAST, NORTH_EAST))


def test_three_cards_do_not_do_when_the_fourth_corner_is_outside_the_picture():
    with pytest.raises(CalibrationError, match="Only part of the table"):
        from_cards(sample("tilted")[0][:, 450:])


def test_a_live_search_waits_a_while_for_the_fourth_card_and_names_it():
    spotter, picture = CardCollector((48, 48)), covered(NORTH_EAST, name="720p")
    for _ in range(SEARCHES_FOR_A_FOURTH):
        with pytest.raises(CalibrationError, match="north-east card is not in view"):
            spotter.calibrate(picture, may_wait=True)
    assert error_mm(spotter.calibrate(picture, may_wait=True), "720p") < 5


def test_a_card_that_was_seen_before_it_was_hidden_still_counts():
    spotter = CardCollector((48, 48))
    spotter.calibrate(covered(NORTH_EAST))
    assert spotter.calibrate(covered(SOUTH_WEST)).offset_from(sample("standard")[1]) < 0.001
