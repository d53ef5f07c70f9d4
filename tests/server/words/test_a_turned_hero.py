"""A hero who turns has to be moved, and the page says why."""

import pytest

from rules.commands.overrides import Slay
from tests.match import Match
from tests.rules.game.test_near_enough import hints


@pytest.mark.parametrize(("player", "called"), [("Kasia", "Kasia (H2)"), ("", "H2")])
def test_a_hero_who_turns_and_falls_on_a_friend_is_named_with_the_reason(player, called):
    match = Match().hero(24, 27.6, 180).hero(name_of_player=player).zombie(24, 25.8).film().advance()
    match.fight("H1", "Z1").fight("H2", "Z1")
    [hint] = hints(match.do(Slay(id="H2")).wait(12))
    assert hint.startswith(f"{called} is a zombie now: move it")
