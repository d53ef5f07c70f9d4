"""Just the horde as a whole evening: scores, a winner, awards and the story, as far as they are known."""

import csv

import pytest

from server.views.closeup import closeup
from tests.server.printing.test_story import story, texts


@pytest.fixture
def light(page):
    """Iza and two heroes with no name, against six zombies."""
    page.do("change_options", options={"just_the_horde": True})
    for player in {"name": "Iza"}, {}, {}:
        page.do("enlist", player=player)
    page.do("deploy_horde", count=6)
    page.do("advance")
    return page


def winners_in_the_csv(page):
    results = page.get(f"/api/games/{page.state()['game']}/results").data.decode("utf-8-sig")
    return [row["model"] for row in csv.DictReader(results.splitlines()) if row["winner"] == "yes"]


def tap(page, model, label):
    """Presses the first button with this label in a model's close-up."""
    cards = page.get(f"/api/models/{model}").json["cards"]
    buttons = (button for card in cards for row in card["rows"] for button in row["buttons"])
    button = next(button for button in buttons if button["label"] == label)
    assert page.decide("commands", command=button["command"]).status_code == 200


def honours(page):
    return {award["honour"]: award["names"] for award in page.state()["ending"]["awards"]}


@pytest.mark.parametrize("just_the_horde", [True, False])
def test_with_no_kills_nobody_is_called_a_winner(light, just_the_horde):
    light.do("change_options", options={"just_the_horde": just_the_horde})
    tap(light, "Z1", "Dead")
    tap(light, "H2", "Turns")
    light.do("end_game")
    assert winners_in_the_csv(light) == light.state()["ending"]["winners"] == []
    assert honours(light) == {"last_survivor": "Iza, H3", "first_to_fall": "H2"}
    printed = " ".join(texts(story(light)))
    assert "First to fall" in printed
    for unknown in "winner", "kills", "free of the infection":
        assert unknown not in printed


def test_a_kill_is_one_tap_and_makes_a_winner_everywhere(light):
    tap(light, "Z1", "Iza (H1)")
    light.do("end_game")
    assert winners_in_the_csv(light) == light.state()["ending"]["winners"] == ["H1"]
    assert honours(light) == {"first_blood": "Iza"}
    results, own, *_ = texts(story(light))
    assert "The winner · 1 kill Iza" in results
    assert "The winner · 1 kill · First blood" in own


def test_a_tie_can_be_broken(light):
    tap(light, "Z1", "H2")
    tap(light, "Z2", "H3")
    light.do("end_game")
    assert (light.state()["ending"]["tie"], winners_in_the_csv(light)) == ("shared", ["H2", "H3"])
    light.do("change_rules", scenario={"tie_break": True})
    assert winners_in_the_csv(light) == ["H2"]


def test_a_phone_is_told_only_what_is_known_of_its_hero(light, companion):
    def rows():
        game = companion.evening.game
        summary = closeup(game, game.fighters["H1"], (), master=False)["cards"][0]
        return [row.text for row in summary.rows]

    assert rows() == []
    light.do("adjust", id="H1", counter="tokens", by=1)
    tap(light, "Z1", "Iza (H1)")
    assert rows() == ["1 kill", "1 token: turns on 1 (17%)"]


def test_a_siege_brings_its_waves_and_comebacks(light):
    light.do("choose_evening", name="siege")
    tap(light, "Z1", "Iza (H1)")
    tap(light, "Z2", "Iza (H1)")
    tap(light, "H1", "Dead")
    while light.state()["round"] < 2:
        light.do("advance")
    notices = {card["title"]: card for card in light.state()["notices"]}
    for title in "A wave", "May come back, in the centre":
        light.decide("commands", command=notices[title]["buttons"][0]["command"])
    state = light.state()
    assert (state["players"][0]["fate"], state["players"][0]["kills"]) == ("alive", 2)
    assert sum(model["side"] == "zombie" for model in state["models"]) == 6


def test_a_turncoat_is_moved_by_its_player_and_scores(light):
    light.do("choose_evening", name="turncoats")
    tap(light, "H1", "Turns")
    assert light.do("move_to", id="H1", x=10, y=10).status_code == 200
    tap(light, "H2", "Iza (H1)")
    light.do("end_game")
    assert (winners_in_the_csv(light), honours(light)["turncoat"]) == (["H1"], "Iza")
