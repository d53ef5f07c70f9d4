import hashlib
import json
from collections import Counter

import numpy as np
import pytest

from calibration.cards import CARD_MM, PATTERN_MM, Corner, card_pattern
from vision.kit.codes import BY_ID, KIT_VERSION, MARKER_MM, MARKERS, SLOTS, Ink

RINGS = np.array([marker.slots for marker in MARKERS])


def differences(others):
    """Whether each slot differs, by marker, other ring and turn."""
    turned = np.stack([np.roll(others, turn, axis=1) for turn in range(SLOTS)], axis=1)
    return RINGS[:, None, None] != turned


def differences_from_rivals():
    """From every other marker, and from itself turned."""
    is_rival = np.ones((len(RINGS), len(RINGS), SLOTS), bool)
    is_rival[:, :, 0] = ~np.eye(len(RINGS), dtype=bool)
    return differences(RINGS)[is_rival]


def test_rings_differ_in_six_slots_however_they_are_turned():
    assert differences_from_rivals().sum(axis=-1).min() >= 6


def test_rings_differ_in_four_slots_from_any_mirror_image():
    assert differences(RINGS[:, ::-1]).sum(axis=-1).min() >= 4


def test_rings_differ_somewhere_in_every_half():
    differs, half = differences_from_rivals(), (SLOTS + 1) // 2
    assert all(np.roll(differs, start, axis=-1)[:, :half].any(axis=-1).all() for start in range(SLOTS))


@pytest.mark.parametrize("ink", [Ink.CYAN, Ink.MAGENTA, Ink.YELLOW, Ink.BLUE])
def test_every_code_has_every_colour_twice(ink):
    assert [marker.id for marker in MARKERS if marker.slots.count(ink) < 2] == []


def test_the_plate_shows_the_side():
    plates = Counter((marker.side, marker.slots[0], marker.slots[-1]) for marker in BY_ID.values())
    assert plates == {
        ("hero", Ink.HERO_PLATE, Ink.HERO_PLATE): 16,
        ("zombie", Ink.ZOMBIE_PLATE, Ink.ZOMBIE_PLATE): 80,
    }


def test_kits_printed_as_version_1_can_still_be_read():
    """If this fails, undo the change: people's printed kits will not change with it."""
    printed = {
        "version": KIT_VERSION,
        "sizes": [MARKER_MM, CARD_MM, PATTERN_MM],
        "markers": {marker.id: [ink.name for ink in marker.slots] for marker in MARKERS},
        "cards": {corner.name: [corner.value, card_pattern(corner).tolist()] for corner in Corner},
    }
    digest = hashlib.sha256(json.dumps(printed, sort_keys=True).encode()).hexdigest()
    assert digest == "f4cfa49046330b27d8ee11363958c209b7942dcca785561b0569f64a4e258ec2"
