"""Two requests at once, and a server that is killed in the middle of its work."""

import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from rules.commands.setup import DeployHorde
from rules.game.history import History
from rules.play.play import Refusal
from tests.page import page_of
from tests.running import eventually, running
from tests.tables import jagged_table

PAGES = 8


def at_once(companion, request):
    """The answers to a request that several pages send together."""
    pages, start = [page_of(companion) for _ in range(PAGES)], threading.Barrier(PAGES)

    def send(page):
        start.wait()
        return request(page)

    with ThreadPoolExecutor(PAGES) as threads:
        return list(threads.map(send, pages))


def statuses(answers):
    return sorted(answer.status_code for answer in answers)


def test_new_games_at_once_are_each_saved_whole(page, companion):
    page.begin()
    answers = at_once(companion, lambda each: each.post("/api/games", json={"same_players": True}))
    games = page.get("/api/games").json["games"]
    assert statuses(answers) == [200] * PAGES
    assert [game["players"] for game in games] == ["Zażółć"] * (PAGES + 1)


def test_new_games_from_pages_that_saw_the_same_game_make_one(page, companion):
    seen = {"game": page.state()["game"]}
    assert statuses(at_once(companion, lambda each: each.post("/api/games", json=seen))) == [200] * PAGES
    assert page.get("/api/games").json["count"] == 2


def test_imports_at_once_are_each_saved_whole(page, companion):
    page.begin()
    export = page.get(f"/api/games/{page.state()['game']}/export").data
    answers = at_once(companion, lambda each: each.post("/api/games/import", data=export))
    names = {answer.json["name"] for answer in answers}
    assert [page.get(f"/api/games/{name}/export").data for name in names] == [export] * PAGES


def test_of_commands_for_one_decision_only_one_is_taken(page, companion):
    page.begin()
    state = page.state()
    body = {"game": state["game"], "decision": state["decision"], "command": {"do": "advance"}}
    answers = at_once(companion, lambda each: each.post("/api/commands", json=body))
    assert statuses(answers) == [200] + [409] * (PAGES - 1)
    assert History(companion.evening.host.entries()).game == companion.evening.game


def test_a_game_can_be_read_while_another_takes_its_place(page, companion):
    page.begin()

    def switch_and_export(each):
        answers = []
        for _ in range(10):
            answers.append(each.get(f"/api/games/{companion.evening.host.name}/export"))
            answers.append(each.post("/api/games", json={}))
        return {answer.status_code for answer in answers}

    assert set().union(*at_once(companion, switch_and_export)) == {200}


def test_the_forecasts_workers_end_with_a_killed_server(tmp_path):
    with running("serve", "--data", tmp_path) as server:
        pieces = jagged_table(random.Random(0), 0, 100, 120, 0).terrain  # so that one game takes minutes
        server.do("lay_out", layout={"width": 120, "depth": 120, "pieces": [*map(as_building, pieces)]})
        for _ in range(20):
            server.do("enlist", player={})
        server.do("set_clock", running=False, left_s=86400)
        server.ask("forecast", {})
        parent = psutil.Process(server.process.pid)
        eventually(lambda: any(child.nice() != parent.nice() for child in parent.children()), 120)
        time.sleep(0.5)  # for it to take its first game
        workers = parent.children()
        server.process.kill()
    try:
        eventually(lambda: not any(map(is_alive, workers)), 5)
    finally:
        for worker in filter(is_alive, workers):
            worker.kill()


def as_building(terrain):
    return {"kind": "building", **vars(terrain)}


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_tables_of_profiles_at_once_are_all_kept(page, companion):
    numbers = itertools.count()

    def add_one(each):
        table = f"army,name,M,WS,BS,S,T,W,I,A,Ld\nKislev,Kossar {next(numbers)},4,3,3,3,3,1,3,1,7"
        return each.post("/api/profiles", data=table)

    assert statuses(at_once(companion, add_one)) == [200] * PAGES
    assert companion.evening.shelf.profiles_path.read_text("utf-8").count("Kossar") == PAGES


def test_a_command_that_a_new_game_overtakes_is_out_of_date_and_no_disk_error(page, companion):
    host = companion.evening.host
    page.post("/api/games", json={})
    with pytest.raises(Refusal, match="moved on"):
        host.command(DeployHorde(count=1))
