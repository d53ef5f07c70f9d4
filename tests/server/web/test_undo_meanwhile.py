"""Undo takes back the step that the game master meant, whatever phones and the camera have said since."""

import pytest

from tests.page import page_over
from tests.server.web import test_seats
from tests.server.web.test_seats import Phone, play_to, waiting

page = test_seats.page


def undo(page, shown, **more):
    body = {"game": shown["game"], "decision": shown["decision"], "kind": "undo", **more}
    return page.post("/api/steps", json=body)


def slip(page):
    """The game master gives Olo a token. Gives what the page then shows."""
    page.do("adjust", id="H2", counter="tokens", by=1)
    return page.state()


def tokens(page):
    return page.state()["players"][1]["tokens"]


def test_reports_stay_with_the_dice_that_they_rolled_and_through_a_restart(page, companion):
    iza, olo = Phone(page, "H1"), Phone(page, "H2")
    play_to(page, "zombies_combat")
    shown = slip(page)
    iza.report("roll_for", id="H1")
    olo.report("mark", actor="H2", subject="Z2", what="dead")
    tally, rolls = companion.evening.game.tally, page.state()["story"][:2]
    assert undo(page, shown).status_code == 200
    assert (tokens(page), companion.evening.game.tally, page.state()["story"][:2]) == (0, tally, rolls)
    game = companion.evening.game
    companion.close()
    with page_over(companion.evening.shelf.folder) as again:
        assert again.application.extensions["companion"].evening.game == game


def test_reports_that_have_only_just_appeared_are_not_what_two_quick_undos_mean(page):
    iza = Phone(page, "H1")
    play_to(page, "heroes_move")
    slip(page)
    noticed = slip(page)["decision"]
    iza.report("done", id="H1")
    for left in 1, 0:
        undo(page, page.state(), noticed=noticed)
        assert (tokens(page), waiting(page)) == (left, [])
    undo(page, page.state())
    assert waiting(page) == ["H1"]


def test_a_player_who_has_just_signed_up_keeps_hero_and_seat(page):
    ala, shown = Phone(page), slip(page)
    ala.post("seat/sign-up", player={"name": "Ala"})
    assert (undo(page, shown).status_code, tokens(page), ala.hero) == (200, 0, "H3")


def test_a_phase_goes_back_with_what_was_just_reported_in_it_and_says_so(page):
    iza = Phone(page, "H1")
    play_to(page, "shooting")
    shown = page.state()
    iza.report("done", id="H1")
    assert "Redo" in undo(page, shown).json["text"]
    assert page.state()["phase"] == "heroes_move"
    page.decide("steps", kind="redo", steps=2)
    assert (page.state()["phase"], waiting(page)) == ("shooting", [])


@pytest.mark.parametrize("meanwhile", ["a report that needs the step", "another page's decision", "an undo"])
def test_an_undo_that_would_take_back_something_else_too_changes_nothing(page, meanwhile):
    iza = Phone(page, "H1")
    play_to(page, "shooting")
    page.do("add_zombie", at={"x": 14, "y": 32, "facing": 180})
    shown = page.state()
    if meanwhile == "an undo":
        undo(page, shown)
    elif meanwhile == "another page's decision":
        slip(page)
    else:
        assert iza.report("mark", actor="H1", subject="Z3", what="dead").status_code == 200
    revision = page.state()["revision"]
    assert (undo(page, shown).json["code"], page.state()["revision"]) == ("out_of_date", revision)
