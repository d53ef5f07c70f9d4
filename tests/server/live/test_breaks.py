"""The clock through a laptop's sleep, and through a break between two runs of the program."""

from contextlib import closing

import pytest

from rules.commands.overrides import Adjust, Slay
from rules.commands.phases import Advance
from rules.commands.setup import SetClock, SetLength
from server.files.journal import Journal
from server.live.host import Host
from tests.match import duel
from tests.running import eventually
from tests.server.files.test_journal import saved

HOUR_S, WEEK_S = 3600, 7 * 86400


class Laptop:
    def __init__(self, path):
        self.path, self.now_s = path, 0
        self.start()

    def start(self):
        self.host = Host("g", Journal(self.path), lambda: self.now_s)
        self.host.keep_time()

    def close(self):
        self.host.close()

    def run(self, seconds):
        for _ in range(seconds // 10):
            self.now_s += 10
            self.host.keep_time()

    def sleep(self, seconds):
        self.now_s += seconds
        self.host.keep_time()

    def shut_down(self, seconds):
        self.close()
        self.now_s += seconds
        self.start()

    @property
    def left_s(self):
        return self.host.snapshot.game.clock.left_at(self.now_s)


@pytest.fixture
def laptop(tmp_path):
    with closing(Laptop(saved(tmp_path / "g", duel().advance()))) as laptop:
        yield laptop


@pytest.mark.parametrize(("sleep_s", "then_runs_s"), [(600, 60), (3 * HOUR_S, 0)])
def test_sleep_takes_no_time_and_a_long_one_leaves_the_clock_paused(laptop, sleep_s, then_runs_s):
    laptop.run(HOUR_S)
    laptop.sleep(sleep_s)
    laptop.run(60)
    assert laptop.left_s == HOUR_S - then_runs_s


def test_a_tap_at_the_moment_of_waking_does_not_end_the_game(laptop):
    laptop.now_s += WEEK_S
    laptop.host.command(Advance())
    assert (laptop.host.snapshot.game.ending, laptop.left_s) == (None, 2 * HOUR_S)


@pytest.mark.parametrize("away", [Laptop.sleep, Laptop.shut_down])
@pytest.mark.parametrize(("kind", "tokens"), [("undo", 0), ("redo", 2)])
def test_undo_and_redo_go_on_from_before_a_break(laptop, away, kind, tokens):
    for _ in range(2):
        laptop.host.command(Adjust(id="H1", counter="tokens", by=1))
    laptop.host.undo()
    away(laptop, WEEK_S)
    getattr(laptop.host, kind)()
    assert (laptop.host.snapshot.game.fighters["H1"].tokens, laptop.left_s) == (tokens, 2 * HOUR_S)
    laptop.shut_down(0)
    assert laptop.left_s == 2 * HOUR_S


@pytest.mark.parametrize("away", [Laptop.sleep, Laptop.shut_down])
def test_taking_back_a_new_length_does_not_count_the_break(laptop, away):
    laptop.host.command(SetLength(minutes=30))
    away(laptop, WEEK_S)
    laptop.host.undo()
    assert laptop.left_s == 2 * HOUR_S


def test_starting_the_clock_again_by_redo_does_not_count_the_break(laptop):
    for running in False, True:
        laptop.host.command(SetClock(running=running))
    laptop.host.undo()
    laptop.shut_down(WEEK_S)
    laptop.host.redo()
    laptop.run(60)
    assert laptop.left_s == 2 * HOUR_S - 60


def test_the_running_program_keeps_time_with_no_page_open(companion, monkeypatch):
    beats = []
    monkeypatch.setattr(companion.evening.host, "keep_time", lambda: beats.append(1))
    assert eventually(lambda: beats, 10)


@pytest.mark.parametrize("away", ["sleep", "shut_down"])
def test_a_break_takes_no_time_from_a_game_that_a_slip_has_ended(laptop, away):
    left_s = laptop.left_s
    for zombie in "Z1", "Z2":
        laptop.host.command(Slay(id=zombie))
    getattr(laptop, away)(4 * 3600)
    laptop.host.undo()
    assert laptop.left_s == left_s
