"""The games are not played: each test says how many of every ten the heroes survive, by the horde's size."""

import threading
from collections import Counter

import pytest

from rules.game.state import Ending
from server.live import forecast
from server.simulation import Verdict
from tests.running import eventually


class Games:
    def __init__(self):
        self.survived = dict.fromkeys(range(1, 11), 5)
        self.runs, self.go_on = 0, threading.Event()
        self.go_on.set()
        self.pause_at = 160

    def play_all(self, trials, halt):
        self.runs += 1
        played = Counter()
        for trial in trials:
            if played.total() == self.pause_at:
                self.go_on.wait()
            if halt.is_set():
                return
            survives = played[trial.zombies] % 10 < self.survived[trial.zombies]
            played[trial.zombies] += 1
            yield Verdict(trial.zombies, Ending.TIME_UP if survives else Ending.ZOMBIES_WIN, 1)


@pytest.fixture
def games(page, monkeypatch):
    games = Games()
    monkeypatch.setattr(forecast, "play_all", games.play_all)
    for _ in range(2):
        page.do("enlist", player={})
    yield games
    games.go_on.set()


def report(page):
    return page.get("/api/forecast").json["forecast"]


def ask(page):
    page.post("/api/forecast")
    return eventually(lambda: not (found := report(page))["running"] and found)


def test_an_answer_beyond_the_sizes_tried_says_so_with_the_charts_own_odds(page, games):
    games.survived = {1: 7, 2: 7, 3: 6, 4: 5, 5: 4, 6: 4, 8: 4, 10: 3}
    assert ask(page)["hordes"] == {
        "easy": {"zombies": 1, "chance": 0.7, "first_out": None, "beyond": "fewer"},
        "fair": {"zombies": 4, "chance": 0.5, "first_out": None, "beyond": None},
        "grim": {"zombies": 10, "chance": 0.3, "first_out": None, "beyond": "more"},
    }


def test_on_a_steep_chart_the_odds_are_those_of_the_whole_number(page, games):
    games.survived = {1: 10, 2: 3, 3: 2, 4: 0, 5: 0, 6: 0, 8: 0, 10: 0}
    assert ask(page)["hordes"]["fair"] == {"zombies": 2, "chance": 0.3, "first_out": None, "beyond": None}


def test_a_rough_answer_comes_after_a_few_games(page, games):
    games.pause_at = 6
    games.go_on.clear()
    page.post("/api/forecast")
    rough = eventually(lambda: (found := report(page))["played"] == 6 and found)
    assert (rough["running"], set(rough["hordes"] or ())) == (True, {"easy", "fair", "grim"})


def test_a_cancelled_run_is_no_answer_and_is_not_kept(page, games):
    games.go_on.clear()
    page.post("/api/forecast")
    eventually(lambda: report(page)["played"] >= 160)
    stopped = page.post("/api/forecast/cancel").json["forecast"]
    assert (stopped["nights"], stopped["hordes"], stopped["finished"]) == (None, None, False)
    games.go_on.set()
    assert ask(page)["finished"]


def test_a_finished_run_outlasts_a_late_cancel_and_a_new_horde(page, games):
    first = ask(page)
    page.post("/api/forecast/cancel")
    page.do("deploy_horde", count=3)
    assert (ask(page), games.runs) == (first, 1)


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("enlist", {"id": "H1", "player": {"profile": {"toughness": 4}}}),
        ("lay_out", {"layout": {"width": 36}}),
        ("change_rules", {"house_rules": {"hearing": 12}}),
        ("set_clock", {"running": False, "left_s": 3600}),
    ],
)
def test_another_roster_table_rule_or_length_is_played_afresh(page, games, do, fields):
    ask(page)
    page.do(do, **fields)
    ask(page)
    assert games.runs == 2


def test_a_chance_and_a_length_come_with_their_intervals():
    verdicts = [Verdict(9, Ending.TIME_UP, 15)] * 7 + [Verdict(9, Ending.ZOMBIES_WIN, 5)] * 33
    found = forecast.point(verdicts)
    assert found["chance"] == pytest.approx([0.175, 0.0978, 0.2934], abs=1e-3)
    assert found["rounds"] == pytest.approx([6.75, 5.76, 7.74], abs=0.01)
