"""Layouts, imports and the horde's size, as the game master meets them."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hands import card, press, whole_game
from tests.running import SAMPLES, eventually

STORED = SAMPLES.with_name("stored")
FORECAST = {
    "running": False,
    "finished": True,
    "played": 80,
    "games": 80,
    "rounds": 15,
    "minutes_a_round": 8,
    "points": [
        {"zombies": 2, "chance": [0.7, 0.6, 0.8], "rounds": [9, 8, 10]},
        {"zombies": 10, "chance": [0.3, 0.2, 0.4], "rounds": [6, 5, 7]},
    ],
    "nights": {"easy": 2, "fair": 6, "grim": 10},
    "hordes": {
        "easy": {"zombies": 2, "chance": 0.7, "beyond": "fewer"},
        "fair": {"zombies": 6, "chance": 0.5, "beyond": None},
        "grim": {"zombies": 10, "chance": 0.3, "beyond": "more"},
    },
}


def open_forecast(page, **changes):
    page.route("**/api/forecast*", lambda route: route.fulfill(json={"forecast": FORECAST | changes}))
    press(page, "Deploy", exact=False)
    press(page, "How many zombies?")
    return page.get_by_role("dialog")


def horde_size(server):
    return sum(model["side"] == "zombie" for model in server.state()["models"])


def test_a_layout_is_replaced_or_deleted_only_after_a_question(start, visit, barriers):
    server = start("serve")
    server.ask("layouts", {"name": "Yard"})
    server.do("lay_out", layout={"width": 30})
    page = visit(server)
    press(page, "Terrain", exact=False)
    layouts, question = card(page, "Layouts"), page.get_by_role("dialog")
    layouts.get_by_label("Save this one as").fill("Yard")
    press(layouts, "Save")
    expect(question).to_contain_text("already")
    assert server.ask("layouts/Yard")["width"] == 48
    press(question, "Replace")
    expect(page.locator(".toast.calm")).to_contain_text("Yard")
    assert server.ask("layouts/Yard")["width"] == 30

    press(layouts, "Delete Yard")
    expect(question).to_be_visible()
    assert not barriers(page)
    assert server.ask("layouts")["names"] == ["Yard"]
    press(question, "Delete")
    expect(layouts.get_by_role("button", name="Yard", exact=True)).to_be_hidden()
    assert server.ask("layouts")["names"] == []


def test_an_import_says_what_was_taken_in(start, visit):
    page = whole_game(visit(start("serve")))
    press(page, "Terrain", exact=False)
    card(page, "Layouts").get_by_label("Import").set_input_files(STORED / "format-1-layout.json")
    expect(page.locator(".toast.calm")).to_contain_text("pieces of terrain")
    press(page, "Menu")
    press(page, "Games")
    page.get_by_role("dialog").get_by_label("Import").set_input_files(STORED / "format-1-game.json")
    expect(page.locator(".toast.calm")).to_contain_text("Łowca, Handgunner")


def test_with_no_camera_a_suggested_horde_is_deployed_by_a_tap(start, visit, barriers):
    server = start("serve")
    server.do("enlist", player={})
    page = visit(server)
    dialog = open_forecast(page)
    expect(card(page, "An easy night")).to_contain_text("Fewer than 2")
    expect(card(page, "A grim night")).to_contain_text("More than 10")
    expect(card(page, "A grim night")).to_contain_text("30%")
    assert not barriers(page)
    press(dialog, "6 zombies")
    eventually(lambda: horde_size(server) == 6)


def test_with_a_camera_a_tap_says_how_many_to_take_off(start, visit):
    server = start("serve", "--source", SAMPLES / "standard.jpg")
    standing = eventually(lambda: horde_size(server))
    page = whole_game(visit(server))
    press(open_forecast(page), "6 zombies")
    expect(page.locator(".toast.calm")).to_contain_text(f"Take {standing - 6} zombies off")
    assert horde_size(server) == standing


def test_a_cancelled_forecast_shows_no_answer(start, visit):
    dialog = open_forecast(
        whole_game(visit(start("serve"))), finished=False, played=9, nights=None, hordes=None
    )
    expect(dialog.get_by_role("button", name="Start again")).to_be_visible()
    expect(dialog.locator(".plot")).to_have_count(0)


def test_a_damaged_game_is_rescued_by_one_tap(start, visit, tmp_path):
    (tmp_path / "games").mkdir()
    journal = (Path(__file__).parents[1] / "stored/format-1.game").read_bytes()
    (tmp_path / "games/old.game").write_bytes(journal[: len(journal) // 2])
    page = visit(server := start("serve"), size=(390, 844))
    expect(page.get_by_role("alert")).to_contain_text("Your last game is damaged")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / "damaged.png")
    press(page, "Rescue what is left of it")
    expect(page.locator("div.turn h1")).to_contain_text("Round")
    assert len(server.state()["players"]) == 4
