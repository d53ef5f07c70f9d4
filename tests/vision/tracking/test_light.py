"""Rendered frames only: no real projector was tried."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from shapely import LineString, Point, box

from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.reference import Reference
from tests.vision.tracking.lit_table import LitTable, landings, lit, orders, roughly
from vision.aligning.patterns import patterns
from vision.simulated import OPENING, Move, SimulatedCamera, SimulatedProjector
from vision.tracking.light import AFTERGLOW_S, Afterglow, LightEraser
from vision.tracking.observation import NO_LIGHT, Expected, Light, Tracking

SENT = landings(7)
ORDERS = orders(SENT)


def lit_table(lag_s=0):
    return LitTable(SimulatedProjector(lag_s=lag_s, black_level=0.08, banding=0.1), SENT)


def reads_every_figure(table):
    misses = table.misses()
    return len(misses) == len(table.camera.figures) and max(misses.values()) < 0.15


def share_brighter(picture, unlit):
    return (cv2.subtract(picture, unlit).reshape(len(unlit), -1) > 40).mean()


def test_light_that_comes_and_goes_late_changes_nothing():
    table = lit_table(lag_s=2)
    before = table.watch(3)[-1]
    table.throw(ORDERS, colour=(255, 0, 255))
    observations = table.watch(3)
    table.throw(NO_LIGHT)
    assert all(replace(each, time_s=before.time_s) == before for each in observations + table.watch(4))
    assert reads_every_figure(table)


@pytest.mark.parametrize("off_in", [0, 1])
def test_forty_figures_are_read_within_a_second_in_their_rings_or_on_them(off_in):
    table = lit_table()
    table.watch(1)
    table.throw(ORDERS)
    table.watch(0.5)
    table.camera.rearrange(roughly(SENT, off_in, seed=7))
    table.watch(1)
    assert reads_every_figure(table)


def test_a_hand_that_passes_through_the_light_moves_only_what_it_carries():
    table, landing = lit_table(), roughly(SENT, 0.6, seed=1)[11]
    before = table.watch(1)[-1].sightings
    table.throw(ORDERS)
    table.camera.carry([Move(landing.marker, ((landing.x, landing.y),), landing.facing)])
    for observation in table.watch(4):
        now = {(each.marker, each.x, each.y) for each in observation.sightings}
        assert {each.marker for each in before if (each.marker, each.x, each.y) not in now} <= {
            landing.marker
        }
    assert reads_every_figure(table)


def test_a_line_across_a_collar_neither_hides_it_nor_keeps_it_there_once_it_is_gone():
    table = lit_table()
    table.watch(1)
    table.throw(lit([LineString([(each.x - 2, each.y), (each.x + 2, each.y)]) for each in OPENING], 0.3))
    table.watch(1)
    assert reads_every_figure(table)
    table.camera.rearrange(OPENING[::2])
    table.watch(3)
    assert reads_every_figure(table)


def test_a_start_and_a_knock_under_the_light_take_none_of_it_for_a_landmark():
    table = lit_table()
    table.throw(ORDERS)
    table.watch(1.5)
    assert reads_every_figure(table)
    location, plain = table.pipeline.location, lit_table().camera.frame_at(0).picture
    unlit, bright = (
        Reference.of(each, location.calibration).picture for each in (plain, table.camera.frame_at(0).picture)
    )
    assert share_brighter(location.reference.picture, unlit) < share_brighter(bright, unlit) / 5
    assert table.watch(3, lambda picture: np.roll(picture, 14, axis=1))[-1].tracking is Tracking.VERIFIED
    assert reads_every_figure(table)


def test_all_is_held_under_a_pattern_and_until_it_has_surely_gone():
    table = lit_table(lag_s=2)
    before, location = table.watch(3)[-1], table.pipeline.location
    table.projector.show(patterns()[1].picture)
    table.expected = Expected(light=Light(is_pattern=True))
    held = table.watch(2.5)
    with pytest.raises(CalibrationError, match="patterns"):
        table.pipeline.calibrate(table.camera.frame_at(0), None, table.expected)
    table.camera.rearrange(SENT)
    table.throw(NO_LIGHT)
    assert all(each is before for each in held + table.watch(3))
    assert table.pipeline.location is location
    table.watch(2)
    assert reads_every_figure(table)


def test_lines_dots_and_areas_are_erased_whatever_the_exposure_does():
    table, eraser = lit_table(), LightEraser()
    plain = table.camera.frame_at(0)
    calibration = from_cards(plain.picture)
    assert eraser.erase(plain, (), calibration) is plain
    eraser.trust(plain)
    line = LineString([(25, 16.5), (34, 17)])
    told = lit([Point(26, 15).buffer(0.35), box(29.6, 14.6, 32.4, 15.4), line], 0.3)
    table.throw(told)
    frame = table.camera.frame_at(1)
    dim, dim_plain = (cv2.convertScaleAbs(each.picture, alpha=0.7) for each in (frame, plain))
    erased = eraser.erase(replace(frame, picture=dim), (told,), calibration).picture
    assert share_brighter(erased, dim_plain) < share_brighter(dim, dim_plain) / 20


def test_light_off_the_picture_erases_nothing():
    frame = SimulatedCamera().frame_at(0)
    beyond = lit([LineString([(-60, 20), (-61, 20)])], 0.2)
    assert (LightEraser().erase(frame, (beyond,), from_cards(frame.picture)).picture == frame.picture).all()


def test_the_afterglow_ends_even_if_the_clock_starts_again():
    afterglow = Afterglow()
    afterglow.note(ORDERS, 500)
    assert afterglow.note(NO_LIGHT, 501) == afterglow.note(NO_LIGHT, 0) == (ORDERS,)
    assert afterglow.note(NO_LIGHT, AFTERGLOW_S) == ()
