"""How many zombies? Plays the evening many times over in the background, at several sizes of horde."""

import math
import statistics
import threading
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from scipy.optimize import isotonic_regression
from typing_extensions import TypedDict

from rules.game.state import Ending, Game
from server.errors import Problem
from server.simulation import MINUTES_A_ROUND, Trial, Verdict, play_all
from vision.kit.codes import ZOMBIES

NIGHTS = {"easy": 0.8, "fair": 0.5, "grim": 0.2}
"""The chance that some hero is still alive at the end."""
_PER_PLAYER = 0.5, 1, 1.5, 2, 2.5, 3, 4, 5
_GAMES_A_SIZE = 40
_Z = 1.645  # nine times in ten


class ForecastPointJson(TypedDict):
    """Each measure is its estimate, then the least and the most that it is likely to be."""

    zombies: int
    chance: list[float]
    rounds: list[float]


class ForecastJson(TypedDict):
    running: bool
    played: int
    games: int
    rounds: int
    minutes_a_round: float
    points: list[ForecastPointJson]
    nights: dict[str, int] | None


class Forecast:
    def __init__(self, game: Game, now_s: float) -> None:
        players = tuple(hero.player for hero in game.heroes if hero.player)
        if not players:
            raise Problem("There is nobody to play for; enter the players first.")
        self._rounds = max(1, round(game.clock.left_at(now_s) / 60 / MINUTES_A_ROUND))
        sizes = sorted({min(len(ZOMBIES), math.ceil(each * len(players))) for each in _PER_PLAYER})
        table = Game(game.layout, game.house_rules, game.zombie)
        self._trials = [
            Trial(table, players, size, self._rounds, f"{size}/{number}")
            for number in range(_GAMES_A_SIZE)
            for size in sizes
        ]
        self._verdicts: list[Verdict] = []
        self._cancelled = False
        self._thread = threading.Thread(target=self._run, name="forecast", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled = True

    def report(self) -> ForecastJson:
        verdicts = list(self._verdicts)
        sizes = sorted({verdict.zombies for verdict in verdicts})
        points = [point([verdict for verdict in verdicts if verdict.zombies == size]) for size in sizes]
        return {
            "running": self._thread.is_alive() and not self._cancelled,
            "played": len(verdicts),
            "games": len(self._trials),
            "rounds": self._rounds,
            "minutes_a_round": MINUTES_A_ROUND,
            "points": points,
            "nights": suggestions(points) if len(points) > 1 else None,
        }

    def _run(self) -> None:
        with closing(play_all(self._trials)) as verdicts:
            for verdict in verdicts:
                if self._cancelled:
                    return
                self._verdicts.append(verdict)


def point(verdicts: Sequence[Verdict]) -> ForecastPointJson:
    """One size of horde: the heroes' chance with its Wilson interval, and the length with its own."""
    count, rounds = len(verdicts), [verdict.rounds for verdict in verdicts]
    chance = sum(verdict.ending is not Ending.ZOMBIES_WIN for verdict in verdicts) / count
    middle = (chance + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    reach = _Z * math.sqrt(chance * (1 - chance) / count + _Z**2 / (4 * count**2)) / (1 + _Z**2 / count)
    mean, spread = statistics.fmean(rounds), _Z * statistics.pstdev(rounds) / math.sqrt(count)
    return {
        "zombies": verdicts[0].zombies,
        "chance": [chance, max(0, middle - reach), min(1, middle + reach)],
        "rounds": [mean, mean - spread, mean + spread],
    }


def suggestions(points: Sequence[ForecastPointJson]) -> dict[str, int]:
    """More zombies never help the heroes, so the chances are first smoothed to fall."""
    chances = isotonic_regression([point["chance"][0] for point in points], increasing=False).x
    sizes = [point["zombies"] for point in points]
    return {night: round(float(np.interp(-chance, -chances, sizes))) for night, chance in NIGHTS.items()}
