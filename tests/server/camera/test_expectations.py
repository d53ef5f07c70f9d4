"""Where the pipeline is told to look harder."""

from server.camera.expectations import expectations
from tests.rules.following.tables import filmed, in_a_fight, join


def sought(match):
    return [each.marker for each in expectations(match.game, (), "game", None).sent]


def test_a_fighter_is_sought_in_its_fight_only_until_it_has_been_read_there():
    assert sought(join(filmed(just_the_horde=True), 24, 34, 180).fight("H1", "Z4")) == ["Z4"]
    assert sought(in_a_fight(filmed(just_the_horde=True))) == []
