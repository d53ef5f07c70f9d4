"""What the server gives the voice to say."""

import re

import pytest

from rules.combat.charts import Fate
from rules.commands.overrides import SetFate
from rules.game.state import Phase
from server.camera.table_link import LinkStatus
from server.live.adviser import Advice
from server.live.host import Snapshot
from server.live.overview import Overview
from server.views.speech import speech_json
from server.words.aloud import aloud
from server.words.language import speaking
from tests.rules.following.tables import filmed, in_a_fight, join, move_the_horde
from tests.server.words.test_directions import horde_moves


def speech_of(game, steps=(), questions=(), seen=None, now_s=0):
    snapshot = Snapshot("game", game, 0, 0, list(steps), can_redo=False, questions=questions)
    now = Overview(snapshot, Advice(), None, LinkStatus(seen), False, None, None, False)
    return speech_json(now, now_s, master=True)


def heard(match, part, now_s=0):
    speech = speech_of(match.game, match.history.past, match.questions, match.watch.in_view, now_s)
    if part == "landed":
        return speech[part]
    return [f"{each['heading']} {each['text']}".strip() for each in speech[part]]


@pytest.mark.parametrize(
    ("length", "english", "polish"),
    [
        ("0.5", "half an inch", "pół cala"),
        ("1", "one inch", "jeden cal"),
        ("1,5", "an inch and a half", "półtora cala"),
        ("2", "two inches", "dwa cale"),
        ("2,5", "two and a half inches", "dwa i pół cala"),
        ("5", "five inches", "pięć cali"),
        ("12", "twelve inches", "dwanaście cali"),
        ("22", "22 inches", "22 cale"),
    ],
)
def test_lengths(length, english, polish):
    assert aloud(f'{length}"') == f"{english}."
    with speaking("pl"):
        assert aloud(f'{length}"') == f"{polish}."


@pytest.mark.parametrize(
    ("language", "written", "spoken"),
    [
        ("en", "Z3, charge H12, rear, needs 7+", "Zombie 3, charge Hero 12, rear, needs 7 or more."),
        ("en", "Is Ala (H2) down?", "Is Ala, Hero 2, down?"),
        ("en", "Who killed Z7b?", "Who killed Zombie 7 B?"),
        ("en", "Who killed R2Z2?", "Who killed R2Z2?"),
        ("pl", "H1 niszczy zombie: Z4.", "Bohater 1 niszczy Zombie 4."),
        ("pl", 'Z1, 3" (cel: Ala (H2))', "Zombie 1, trzy cale, cel: Ala, Bohater 2."),
    ],
)
def test_markers_rolls_and_brackets(language, written, spoken):
    with speaking(language):
        assert aloud(written) == spoken


def test_forty_zombies_are_read_side_by_side_with_nothing_to_stumble_on():
    games = horde_moves("a")
    for language in "en", "pl":
        with speaking(language):
            turns = [speech_of(game)["orders"] for game in games]
        assert len(turns[0]) > 30
        for orders in turns:
            sides = [order["heading"] for order in orders]
            assert sides == sorted(sides, key=sides.index)
            assert not [order for order in orders if re.search(r'["+()…]|[HZ]\d|\d[,.] ?\d', order["text"])]


def test_the_preview_is_not_read_and_an_order_goes_as_its_zombie_lands():
    match = filmed(just_the_horde=True)
    assert heard(match, "orders") == []
    move_the_horde(match, "Z1", "Z2")
    assert match.game.phase is Phase.HORDE_MOVE
    assert heard(match, "orders") == ["South side. Zombie 3, four inches toward Hero 2."]
    assert heard(match, "landed") == ["Z1", "Z2"]
    move_the_horde(match, "Z3").wait(12)
    assert (match.game.round, heard(match, "orders"), heard(match, "landed")) == (2, [], ["Z1", "Z2", "Z3"])


def test_while_charges_are_rolled_only_they_are_read():
    match = join(filmed(just_the_horde=False), 24, 34, 180).until(Phase.HORDE_CHARGE)
    assert heard(match, "orders") == ["North side. Zombie 4, charge Hero 1, front, needs 6 or more."]


def test_a_conclusion_outlasts_a_tap_but_not_its_undo_or_a_long_wait():
    match = in_a_fight(filmed(just_the_horde=True)).wait(12, bare=["Z4"])
    match.do(SetFate(id="H2", fate=Fate.DOWN))
    assert heard(match, "conclusions") == ["Hero 1 destroys Zombie 4."]
    assert heard(match, "conclusions", now_s=600) == []
    assert heard(match.step("undo", 2), "conclusions") == []


def test_a_shared_question_names_each_model_and_counts_the_rest():
    match = filmed(just_the_horde=True)
    for x in 4, 8, 12:
        join(match, x, 46, 180)
    match.wait(12, covered=[f"Z{number}" for number in range(1, 7)])
    named = [f"Knocked down? Zombie {number}." for number in range(1, 5)]
    assert heard(match, "questions") == [*named, "Knocked down? And 2 others."]
