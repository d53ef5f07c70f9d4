import threading
from concurrent.futures import ThreadPoolExecutor

from tests.running import SAMPLES


def play_again(page, **body):
    assert page.post("/api/games", json={"same_players": True, **body}).status_code == 200
    return page.state()


def markers(state):
    return {seat["name"]: seat["marker"] for seat in state["players"]}


def horde_size(state):
    return sum(model["side"] == "zombie" for model in state["models"])


def test_a_player_keeps_a_changed_marker_even_after_turning(page):
    page.do("enlist", player={"name": "Bo"})
    page.begin("Ala")
    page.do("bind", id="H1", marker="H7")
    page.do("bind", id="H2", marker="H8")
    page.do("slay", id="H2")
    assert page.do("bind", id="H2", marker="Z9").status_code == 200
    assert markers(play_again(page)) == {"Bo": "H7", "Ala": "H8"}


def test_a_player_whose_marker_was_taken_over_gets_a_free_one(page):
    page.do("enlist", player={"name": "Bo"})
    page.begin("Ala")
    page.do("withdraw", id="H1")
    page.do("enlist", player={"name": "Late"}, marker="H1")
    assert markers(play_again(page)) == {"Late": "H1", "Ala": "H2", "Bo": "H3"}


def test_the_clock_and_the_horde_are_as_the_last_game_began(page):
    page.do("set_clock", running=False, left_s=5400)
    page.do("deploy_horde", count=4)
    page.begin()
    page.do("slay", id="Z1")
    page.do("set_clock", running=True, left_s=60)
    for _ in "played", "never begun":
        state = play_again(page)
        assert (state["clock"]["left_s"], state["clock"]["since_s"], horde_size(state)) == (5400, None, 5)


def test_under_a_camera_no_horde_is_made_up(page):
    page.begin()
    page.post("/api/camera", json={"source": str(SAMPLES / "empty.jpg")})
    assert horde_size(play_again(page)) == 0


def test_two_pages_that_saw_the_same_game_begin_one_new_game(page):
    seen = page.state()["game"]
    assert play_again(page, game=seen)["game"] == play_again(page, game=seen)["game"] != seen
    assert page.get("/api/games").json["count"] == 2


def test_a_page_that_saw_another_game_is_refused(page):
    first = page.state()["game"]
    second = play_again(page, game=first)["game"]
    assert page.post("/api/games", json={"same_players": False, "game": first}).json["code"] == "out_of_date"
    page.post(f"/api/games/{first}/open")
    assert page.post("/api/games", json={"same_players": True, "game": second}).json["code"] == "out_of_date"


def test_games_that_are_saved_at_once_do_not_spoil_each_other(companion):
    together = threading.Barrier(8)

    def save(_):
        together.wait()
        return companion.evening.shelf.new_game([])

    with ThreadPoolExecutor(together.parties) as pool:
        assert len(set(pool.map(save, range(together.parties)))) == together.parties
