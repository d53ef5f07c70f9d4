"""The table's questions and the camera's conclusions, on the laptop and the TV."""

import json

import pytest
from playwright.sync_api import expect

from server.files.exports import export_game
from tests.browser.hands import card, press
from tests.rules.following.tables import filmed, in_a_fight


@pytest.fixture
def server(start):
    """Z1 is pocketed, Z2 and Z3 are tipped, and Z4 has been lifted out of its fight."""
    match = in_a_fight(filmed(just_the_horde=True)).wait(12, bare=["Z1", "Z4"], covered=["Z2", "Z3"])
    server = start("serve")
    name = server.ask("games/import", json.loads(export_game(match.entries)))["name"]
    server.ask(f"games/{name}/open", {})
    return server


def test_a_question_shows_on_the_tv_outlasts_a_restart_and_takes_one_tap(server, visit, barriers):
    server.restart()
    laptop, tv = visit(server), visit(server, "tv")
    for page in laptop, tv:
        expect(page.locator(".announcement")).to_have_text("H1 destroys Z4.")
        expect(card(page, "Who killed Z1?")).to_be_in_viewport()
        expect(card(page, "Knocked down?")).to_be_in_viewport()
    assert not barriers(laptop)
    press(card(laptop, "Who killed Z1?"), "H2")
    press(laptop, "All are down")
    expect(tv.locator(".question")).to_have_count(0)
    state = server.state()
    assert [player["kills"] for player in state["players"]] == [1, 1]
    assert [model["id"] for model in state["models"] if model["down"]] == ["Z2", "Z3"]


def test_a_late_player_is_named_as_they_join(server, visit):
    laptop, before = visit(server), server.state()["decision"]
    press(laptop, "Menu")
    press(laptop, "Late player")
    expect(laptop.get_by_label("Name", exact=True)).to_be_focused()
    laptop.keyboard.type("Ala\n")
    expect(laptop.get_by_role("dialog")).to_be_hidden()
    assert (server.state()["players"][-1]["name"], server.state()["decision"]) == ("Ala", before + 1)

    # No camera is here to see a new marker, so the question's button is pressed by its command.
    laptop.evaluate("""import("/page/js/master/dicepad.js").then(({ press }) =>
        press({ command: { do: "enlist", marker: "H9" } }))""")
    laptop.get_by_label("Name", exact=True).fill("Olo")
    press(laptop, "Save")
    expect(laptop.get_by_role("dialog")).to_be_hidden()
    assert [state["name"] for state in server.state()["players"] if state["marker"] == "H9"] == ["Olo"]
