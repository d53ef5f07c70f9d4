"""No two models go by one name."""

import unicodedata

import pytest

from rules.game.fighter import Fighter, Player
from rules.game.state import Game
from rules.table import Pose, Side
from server.words.names import namer


def shown(names, markers=("H1", "H2", "H3")):
    at = Pose(24, 24, 0)
    heroes = [
        Fighter(f"H{number}", marker, Side.HERO, at, at, Player(name=name))
        for number, (name, marker) in enumerate(zip(names, markers, strict=False), 1)
    ]
    game = Game(fighters={hero.id: hero for hero in heroes})
    return [namer(game)(hero.id) for hero in heroes]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ala", "Ola", ""], ["Ala", "Ola", "H3"]),
        (["Ala", "Ola", "Ala"], ["Ala (H1)", "Ola", "Ala (H3)"]),
        (["Ala", " ALA "], ["Ala (H1)", "ALA (H2)"]),
        (["H2", "", "H3"], ["H2 (H1)", "H2", "H3"]),
        (["Z7"], ["Z7 (H1)"]),
        (["Ala", "Ala", "Ala (H1)"], ["Ala (H1)", "Ala (H2)", "Ala (H1) (H3)"]),
        ([" ", "\N{ZERO WIDTH SPACE}"], ["H1", "H2"]),
    ],
)
def test_a_name_that_could_be_mistaken_has_its_marker(names, expected):
    assert shown(names) == expected


def test_an_accent_is_the_same_however_it_was_typed():
    names = shown(["Żuk", unicodedata.normalize("NFD", "Żuk")])
    assert [name[-4:] for name in names] == ["(H1)", "(H2)"]


@pytest.mark.parametrize("name", ["Ala", ""])
def test_players_who_have_stood_on_one_marker_are_told_apart(name):
    assert len(set(shown([name] * 3, markers=["H1", "H1", "H2"]))) == 3
