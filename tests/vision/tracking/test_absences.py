"""What the pipeline says of the places of markers that it does not read, on the simulated table."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.cards import CARD_MM
from tests.evening import FPS, Room, pixels_of
from vision.detection.rings import Rings
from vision.pipeline import Pipeline
from vision.simulated import OPENING, Figure
from vision.tracking.observation import Expectation, Expected, Shows, Tracking
from vision.tracking.photos import table_in_photo

ALONE, COLLAR_TO_COLLAR, FLUSH, BURIED = "Z4", "Z33", "Z34", "Z35"
FIGURES = (
    Figure(COLLAR_TO_COLLAR, 27.6, 28.93, 180),
    Figure(FLUSH, 22.6, 18.4, 90),
    Figure(BURIED, 31, 16, 0),
    *(Figure(f"Z{36 + n}", 31 + 0.85 * np.sin(2.1 * n), 16 + 0.85 * np.cos(2.1 * n), 0) for n in range(3)),
    *OPENING,
)
EXPECTED = Expected(standing=tuple(Expectation(each.marker, each.x, each.y, each.facing) for each in FIGURES))


class Table(Room):
    def __init__(self, figures=FIGURES, expected=EXPECTED, rings=None):
        super().__init__(figures)
        self.pipeline, self.expected = Pipeline(rings=rings), expected

    def watch(self, seconds):
        return [self.pipeline.take(self.frame(), self.expected) for _ in range(round(seconds * FPS))]

    def shows(self, seconds):
        return shown(self.watch(seconds)[-1])


def shown(observation):
    return {marker: each.shows for marker, each in observation.absences.items() if marker != BURIED}


@pytest.fixture
def table():
    table = Table()
    assert table.shows(1.5) == {}
    return table


def test_a_pocketed_model_leaves_bare_mat_even_in_a_fight_and_that_holds_still(table):
    for marker in ALONE, COLLAR_TO_COLLAR, FLUSH:
        table.pocket(marker)
    assert table.shows(3.5) == dict.fromkeys((ALONE, COLLAR_TO_COLLAR, FLUSH), Shows.MAT)
    first, *later = table.watch(12)
    assert all(each.absences == first.absences for each in later)
    assert ALONE not in {each.marker for each in later[-1].sightings}
    assert later[-1].absences[BURIED].shows is Shows.COLLAR


def test_a_picture_on_the_mat_is_no_cover_once_it_has_been_seen_bare():
    table, spot = Table(), (31.5, 19.5)

    def paint(picture):
        if ALONE not in table.figures or table.figures[ALONE].x != spot[0]:
            cv2.circle(picture, pixels_of([spot])[0].round().astype(int).tolist(), 10, (210, 220, 230), -1)
        return picture

    table.paint = paint
    table.watch(2)
    table.put(ALONE, *spot)
    assert table.shows(2) == {}
    table.lift(ALONE)
    assert table.shows(2) == {ALONE: Shows.MAT}


def test_a_place_that_is_expected_off_the_table_is_not_bare():
    off_the_table = Expectation("Z50", -9, 70, 0), Expectation("Z51", 300, -40, 0)
    assert Shows.MAT not in Table(OPENING, Expected(standing=off_the_table)).shows(1.5).values()


def test_a_jog_to_the_hero_does_not_hide_the_kill(table):
    table.lift(COLLAR_TO_COLLAR)
    table.put("H2", 27.64, 27.17, 43)
    assert table.shows(2) == {COLLAR_TO_COLLAR: Shows.MAT}


def test_a_tipped_model_covers_its_place_until_it_is_lifted_or_stood_up(table):
    for marker in ALONE, COLLAR_TO_COLLAR, FLUSH:
        table.tip(marker)
    observations = table.watch(3)
    assert not any(Shows.MAT in shown(each).values() for each in observations)
    assert shown(observations[-1]).items() >= {ALONE: Shows.COVER, COLLAR_TO_COLLAR: Shows.COVER}.items()
    table.lift(COLLAR_TO_COLLAR)
    table.stand(ALONE)
    table.stand(FLUSH)
    assert table.shows(2) == {COLLAR_TO_COLLAR: Shows.MAT}


@pytest.mark.parametrize("fingers_at", [(29.4, 10.9), (29.4, 15)])
def test_an_arm_is_a_hand_however_long_it_rests(table, fingers_at):
    table.reach_across(*fingers_at, 12)
    resting = table.watch(12)[FPS:]
    assert {shown(each)[ALONE] for each in resting} == {Shows.HAND}
    assert {shows for each in resting for shows in shown(each).values()} == {Shows.HAND}
    assert table.shows(2.5) == {}


@pytest.mark.parametrize(("shows_s", "counts"), [(3 / FPS, False), (1, True)])
def test_a_new_marker_beside_an_arm_counts_only_once_it_is_read_again(table, shows_s, counts):
    table.reach_across(29.4, 15, 8)
    table.watch(1.5)
    table.camera.place(Figure("Z70", 27.3, 12, 0))
    table.watch(shows_s)
    table.lift("Z70")
    assert ("Z70" in {each.marker for each in table.watch(0.5)[-1].sightings}) is counts


def test_a_move_breaks_the_stillness_and_is_timed(table):
    before, began_s = table.pipeline.observation, table.now_s
    table.carry(ALONE, 28, 13)
    assert table.watch(1)[-1].still_since_s is None
    after = table.watch(3)[-1]
    assert began_s + 1.3 < after.put_down_s[ALONE] < began_s + 2.6
    assert began_s + 1.3 < after.still_since_s < began_s + 2.3
    assert after.put_down_s | {ALONE: 0} == before.put_down_s | {ALONE: 0}
    assert after.time_s == int(table.now_s)


def test_flicker_and_a_passing_shadow_are_no_movement(table):
    table.lift(ALONE)
    before = table.watch(2)[-1]
    columns = np.arange(1920, dtype=np.float32)[:, None]

    def shadow(picture):
        light = 1 - 0.35 * np.exp(-(((columns - 200 * table.now_s) / 150) ** 2))
        return (picture * light * np.float32(table.chance.normal(0.95, 0.02))).clip(0, 255).astype(np.uint8)

    table.paint = shadow
    for each in table.watch(3):
        assert (each.still_since_s, each.absences[ALONE]) == (before.still_since_s, before.absences[ALONE])


@pytest.mark.parametrize("trouble", ["dark", "knock", "stall"])
def test_no_time_counts_in_which_the_table_was_not_seen(table, trouble):
    table.lift(ALONE)
    table.watch(2)
    if trouble == "stall":
        table.now_s += 20
    else:
        table.light = 0.02 if trouble == "dark" else 1
        table.knock(40 * (trouble == "knock"))
        for each in table.watch(3 if trouble == "dark" else 1 / FPS):
            assert each.still_since_s is None or each.tracking is Tracking.VERIFIED
        table.light = 1
    back_s = table.now_s
    after = table.watch(4)[-1]
    assert (after.tracking, after.absences[ALONE].shows) == (Tracking.VERIFIED, Shows.MAT)
    assert min(after.absences[ALONE].since_s, after.still_since_s) >= back_s


def test_after_a_restart_the_expected_places_are_judged():
    behind_the_chapel = Expectation("Z50", 10.2, 35.4, 0)
    table = Table(expected=replace(EXPECTED, standing=(*EXPECTED.standing, behind_the_chapel)))
    table.lift(COLLAR_TO_COLLAR)
    table.tip(ALONE)
    assert table.shows(2) == {COLLAR_TO_COLLAR: Shows.MAT, ALONE: Shows.COVER, "Z50": Shows.COLLAR}


def test_a_photo_shows_a_bare_place_at_once():
    table = Table()

    def take_photo():
        frame = table.frame()
        location = table_in_photo(frame.picture, (48, 48), table.pipeline.location, CARD_MM)
        return table.pipeline.take_photo(frame, location, EXPECTED)

    take_photo()
    table.lift(COLLAR_TO_COLLAR)
    table.tip(ALONE)
    table.knock(30, degrees=1)
    photo = take_photo()
    assert shown(photo) == {COLLAR_TO_COLLAR: Shows.MAT, ALONE: Shows.COVER}
    assert photo.absences[BURIED].shows is Shows.COLLAR
    assert COLLAR_TO_COLLAR not in {each.marker for each in photo.sightings}


def test_a_plain_ring_is_lifted_or_covered():
    red, spots = (40, 40, 230), {"Z1": (29, 10), "Z2": (20, 17), "Z3": (31, 29)}
    expected = Expected(standing=tuple(Expectation(marker, *at, 0) for marker, at in spots.items()))
    table = Table((), expected, Rings(colours=[("zombie", red)]))
    rings, blots = list(spots.values()), []

    def paint(picture):
        for places, colour, thickness in (rings, red, 4), (blots, (200, 190, 190), cv2.FILLED):
            for at in places:
                cv2.circle(picture, pixels_of([at])[0].round().astype(int).tolist(), 12, colour, thickness)
        return picture

    table.paint = paint
    assert table.shows(1.5) == {}
    rings, blots = [spots["Z3"]], [spots["Z2"]]
    assert table.shows(2) == {"Z1": Shows.MAT, "Z2": Shows.COVER}


def test_a_hero_who_turns_on_the_spot_does_not_hide_the_kill(table):
    hero = table.figures["H2"]
    table.lift(COLLAR_TO_COLLAR)
    table.put("H2", hero.x, hero.y, hero.facing + 100)
    assert table.shows(2) == {COLLAR_TO_COLLAR: Shows.MAT}


def test_two_who_fall_side_by_side_both_cover_their_places():
    pair = Figure("Z40", 30, 12, 0), Figure("Z41", 31.1, 12.2, 0)
    table = Table((*pair, *OPENING[:8]), Expected())
    assert table.shows(1.5) == {}
    table.tip("Z40")
    table.tip("Z41")
    assert table.shows(2) == {"Z40": Shows.COVER, "Z41": Shows.COVER}


def test_a_downed_model_that_is_taken_away_is_gone_though_a_die_fell_beside_it_meanwhile(table):
    lies = table.figures[ALONE]
    table.tip(ALONE)
    die = pixels_of([(lies.x + 1.4, lies.y)])[0].round().astype(int).tolist()
    table.paint = lambda picture: cv2.circle(picture.copy(), die, 8, (235, 235, 235), cv2.FILLED)
    assert table.shows(2) == {ALONE: Shows.COVER}
    table.lift(ALONE)
    assert table.shows(2) == {ALONE: Shows.MAT}


def test_a_sleeve_that_was_taken_for_the_table_leaves_no_arm_behind(table):
    """It is of the mat's colour and has soft edges, so the table seems to have lost something instead."""
    sleeve = np.zeros((1080, 1920), np.float32)
    cv2.line(sleeve, *pixels_of([(29.4, -3), (29.4, 14)]).round().astype(int).tolist(), 1, 110)
    sleeve = cv2.blur(sleeve, (61, 61))[..., None]
    table.paint = lambda picture: (picture * (1 - sleeve) + sleeve * (70, 90, 80)).astype(np.uint8)
    table.watch(1.5)
    table.paint = lambda picture: picture
    table.lift(ALONE)
    assert table.shows(3) == {ALONE: Shows.MAT}
