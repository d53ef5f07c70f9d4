"""Whole games through the real rules, with the bots as players, on every core."""

import multiprocessing
import os
import random
import signal
import statistics
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass

import psutil

from rules.bots import play_phase
from rules.commands import Command, decide
from rules.commands.setup import DeployHorde, Enlist, LayOut, SetRules
from rules.game.fighter import Player
from rules.game.history import fold
from rules.game.state import Ending, Game
from server.dice import program_dice

MINUTES_A_ROUND = 8
"""An assumption, by which two hours are fifteen rounds."""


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


def play_out(trial: Trial, watch: Callable[[Game], None] = lambda game: None) -> Verdict:
    chance, game, table = random.Random(trial.seed), Game(), trial.table
    dice = program_dice(chance)

    def carry_out(commands: Iterable[Command]) -> None:
        nonlocal game
        for command in commands:
            game = fold(game, decide(game, command, dice, 0))
            watch(game)

    carry_out([LayOut(layout=table.layout), SetRules(house_rules=table.house_rules, zombie=table.zombie)])
    carry_out(Enlist(player=player) for player in chance.sample(trial.players, len(trial.players)))
    carry_out([DeployHorde(count=trial.zombies, offset=chance.random())])
    while not game.ending and game.round <= trial.rounds:
        carry_out(play_phase(lambda: game))
    return Verdict(trial.zombies, game.ending or Ending.TIME_UP, min(game.round, trial.rounds))


def play_all(trials: Sequence[Trial], cores: int | None = None) -> Generator[Verdict]:
    """In the order given, whatever the number of cores. Closing the iterator stops the work."""
    workers = min(cores or os.cpu_count() or 1, len(trials))
    with multiprocessing.get_context("spawn").Pool(workers, _step_aside) as pool:
        yield from pool.imap(play_out, trials)


def shares(verdicts: Sequence[Verdict]) -> dict[str, float]:
    endings = [verdict.ending for verdict in verdicts]
    return {
        "games": len(verdicts),
        **{ending.value: round(endings.count(ending) / len(verdicts), 4) for ending in Ending},
        "rounds_median": statistics.median(verdict.rounds for verdict in verdicts),
    }


def _step_aside() -> None:
    """A worker gives way to the camera, and leaves Ctrl+C to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
