"""Whole games through the real rules, with the bots as players, on every core."""

import multiprocessing
import os
import random
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from ctypes import c_bool
from dataclasses import dataclass
from itertools import islice
from typing import TypedDict

import psutil

from rules.bots import play_phase
from rules.commands import Command, obey
from rules.commands.setup import DeployHorde, Enlist
from rules.game.fighter import Player
from rules.game.landing import needs_a_hand
from rules.game.newcomers import is_out
from rules.game.state import Ending, Game, Phase
from rules.play.play import Play
from rules.table import ModelId
from server.dice import program_dice
from server.errors import Problem
from vision.processes import end_with_parent

MINUTES_A_ROUND = 8
"""An assumption, by which two hours are fifteen rounds."""
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
"""Windows has a class for the lowest priority, and elsewhere it is the highest niceness."""
_MOST_WORKERS = 61
"""As many as Windows can wait for."""
_QUEUED_A_WORKER = 16
"""Enough games that no worker idles while one long game holds up the verdicts."""
_HALT_WITHIN_S = 0.1


class Halt:
    """Ends every worker, even in the middle of a game."""

    def __init__(self) -> None:
        # Not an `Event`, whose lock a killed worker might take to its grave.
        self._flag = multiprocessing.RawValue(c_bool)

    def set(self) -> None:
        self._flag.value = True

    def is_set(self) -> bool:
        return bool(self._flag.value)


@dataclass(frozen=True)
class Trial:
    table: Game
    """Gives the terrain and the rules."""
    players: tuple[Player, ...]
    zombies: int
    rounds: int
    seed: str


@dataclass(frozen=True)
class Verdict:
    zombies: int
    ending: Ending
    rounds: int
    first_out: int | None = None
    """The round in which a player first had no model to steer, if one ever did."""
    last_rounds: tuple[int, ...] = ()
    """For each player, the last round in which they had a model to steer."""
    moves: float = 0
    """The zombies to move by hand in a round, on average."""


class Shares(TypedDict):
    games: int
    heroes_win: float
    zombies_win: float
    time_up: float
    rounds_median: float
    first_out_median: int | None
    playing_until_median: float
    moves_mean: float


class _Record:
    """What a game was like to play."""

    def __init__(self, rounds: int) -> None:
        self._rounds = rounds
        self.first_out: int | None = None
        self.last_rounds: dict[ModelId, int] = {}
        self.moves: dict[int, int] = {}

    def note(self, game: Game) -> None:
        if game.round > self._rounds:
            return
        for player in game.players:
            if not is_out(player):
                self.last_rounds[player.id] = game.round
            elif self.first_out is None:
                self.first_out = game.round
        if game.phase is Phase.HORDE_MOVE and game.round not in self.moves:
            self.moves[game.round] = sum(needs_a_hand(game, order) for order in game.pending)


def empty_table(game: Game) -> Game:
    """A game's terrain and rules, with no model and nothing played."""
    return Game(game.layout, game.house_rules, game.zombie, scenario=game.scenario)


def play_out(trial: Trial, watch: Callable[[Game], None] = lambda game: None) -> Verdict:
    chance = random.Random(trial.seed)
    dice = program_dice(chance)
    game = empty_table(trial.table)
    record = _Record(trial.rounds)

    def carry_out(commands: Iterable[Command]) -> None:
        nonlocal game
        for command in commands:
            play = Play(game, dice, 0)
            obey(play, command)
            play.emit()
            game = play.game
            watch(game)
        record.note(game)

    carry_out(Enlist(player=player) for player in chance.sample(trial.players, len(trial.players)))
    carry_out([DeployHorde(count=trial.zombies, offset=chance.random())])
    while not game.ending and game.round <= trial.rounds:
        carry_out(play_phase(lambda: game))
    # Time may run out while the last players are waiting to come back.
    ending = game.ending or (Ending.TIME_UP if game.heroes else Ending.ZOMBIES_WIN)
    return Verdict(
        trial.zombies,
        ending,
        min(game.round, trial.rounds),
        record.first_out,
        tuple(record.last_rounds.values()),
        statistics.fmean(record.moves.values() or [0]),
    )


def play_all(
    trials: Sequence[Trial], cores: int | None = None, halt: Halt | None = None
) -> Generator[Verdict]:
    """Plays the trials on several cores, and gives their verdicts in order, until it is closed or halted."""
    workers = min(cores or os.cpu_count() or 1, len(trials), _MOST_WORKERS)
    halt = halt or Halt()
    # Not `multiprocessing.Pool`, which replaces a dead worker and waits for its game for ever.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (halt,)) as pool:
        games = (pool.submit(play_out, trial) for trial in trials)
        try:
            queued = deque(islice(games, workers * _QUEUED_A_WORKER))
            while queued and not halt.is_set():
                queued.extend(islice(games, 1))
                yield queued.popleft().result()
        except (BrokenExecutor, OSError) as error:
            if halt.is_set():
                return
            raise Problem(
                "A process that plays the games has ended early, perhaps for want of memory; close other"
                " programs, and try again."
            ) from error
        finally:
            halt.set()


def shares(verdicts: Sequence[Verdict]) -> Shares:
    def share(ending: Ending) -> float:
        return round(sum(verdict.ending is ending for verdict in verdicts) / len(verdicts), 4)

    return {
        "games": len(verdicts),
        "heroes_win": share(Ending.HEROES_WIN),
        "zombies_win": share(Ending.ZOMBIES_WIN),
        "time_up": share(Ending.TIME_UP),
        "rounds_median": statistics.median(verdict.rounds for verdict in verdicts),
        "first_out_median": first_out(verdicts),
        "playing_until_median": statistics.median(last for each in verdicts for last in each.last_rounds),
        "moves_mean": round(statistics.fmean(verdict.moves for verdict in verdicts), 1),
    }


def first_out(verdicts: Sequence[Verdict]) -> int | None:
    """The median round in which the first player goes out. None if in most games nobody does."""
    rounds = sorted(verdict.first_out for verdict in verdicts if verdict.first_out)
    middle = (len(verdicts) - 1) // 2
    return rounds[middle] if middle < len(rounds) else None


def _start_worker(halt: Halt) -> None:
    """Has a worker end with the server or at a halt, and give way to the camera."""
    end_with_parent()
    threading.Thread(target=_exit_at, args=(halt,), daemon=True).start()
    psutil.Process().nice(_LOWEST_PRIORITY)


def _exit_at(halt: Halt) -> None:
    # A worker ends itself, since a second Ctrl+C can stop the pool from ever telling it to.
    while not halt.is_set():
        time.sleep(_HALT_WITHIN_S)
    os._exit(0)
