from contextlib import closing

from playwright.sync_api import expect

from server.web.listener import Listener
from tests.browser.hands import card, move_on, press, whole_game
from tests.evening import Evening, Room
from tests.running import Client
from vision.simulated import Figure

FIGURES = [
    Figure("H1", 24, 24, 0),
    Figure("H2", 27, 22, 90),
    Figure("Z1", 24, 44, 180),
    Figure("Z2", 24, 3, 0),
    Figure("Z3", 45, 24, 270),
]


def test_a_wave_under_the_camera_uses_a_destroyed_zombies_marker_again(tmp_path, visit, barriers):
    with closing(Evening(tmp_path, Room(FIGURES))) as evening, closing(Listener("127.0.0.1", 0)) as listener:
        listener.serve(evening.page.application, 5)
        page = whole_game(visit(Client(listener.url)))
        evening.wait(1.5)
        press(page, "Deploy", exact=False)
        press(page, "Turncoats", exact=False)
        expect(page.get_by_role("button", name="Turncoats")).to_have_attribute("aria-pressed", "true")
        move_on(page, "Heroes move")
        evening.page.do("slay", id="Z1", by="H1")
        while evening.page.state()["round"] < 2:
            evening.page.do("advance")

        wave = card(page, "A wave")
        expect(wave).to_contain_text("1 zombie arrives: east.")
        expect(wave.get_by_role("button")).to_be_disabled()
        expect(page.locator(".wave circle")).to_have_count(1)
        evening.room.put("Z1", 46, 28, 270)
        evening.wait(1.5)
        assert not barriers(page)
        wave.get_by_role("button", name="Take them in").dblclick()

        expect(page.locator("g.model[data-id=Z1b]")).to_be_visible()
        expect(wave).to_have_count(0)
        state = evening.page.state()
        assert ([m["marker"] for m in state["models"]].count("Z1"), state["players"][0]["kills"]) == (1, 1)


def test_with_no_camera_a_player_comes_back_and_a_wave_is_placed(start, visit):
    server = start("serve")
    server.do("enlist", player={"name": "Iza"})
    page = visit(server)
    press(page, "The siege", exact=False)
    expect(page.get_by_role("button", name="The siege")).to_have_attribute("aria-pressed", "true")
    press(page, "Spread them round the edge")
    move_on(page, "Heroes move")
    server.do("slay", id="Z1", by="H1")
    server.do("slay", id="Z2", by="H1")
    server.do("slay", id="H1")
    while server.state()["round"] < 2:
        server.do("advance")
    press(card(page, "May come back"), "Iza")
    press(card(page, "A wave"), "Put them on the table")
    expect(page.locator("g.model.zombie")).to_have_count(2)
    [player] = server.state()["players"]
    assert (player["fate"], player["kills"]) == ("alive", 2)
