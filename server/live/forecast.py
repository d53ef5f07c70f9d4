"""How many zombies? Plays the evening many times over in the background, at several sizes of horde."""

import math
import statistics
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from scipy.optimize import isotonic_regression
from typing_extensions import TypedDict

from rules.game.fighter import Player
from rules.game.state import Ending, Game
from server.errors import Problem
from server.simulation import MINUTES_A_ROUND, Halt, Trial, Verdict, empty_table, first_out, play_all
from server.words.language import tell
from vision.kit.codes import ZOMBIES

NIGHTS = {"easy": 0.8, "fair": 0.5, "grim": 0.2}
"""The chance that some hero is still alive at the end."""
_PER_PLAYER = 0.5, 1, 1.5, 2, 2.5, 3, 4, 5
_GAMES_A_SIZE = 40
_FIRST_ANSWER_AFTER = 6
"""The games before a rough answer: one at each size but the two largest, which are the slowest."""
_CONFIDENCE = 0.9


class ForecastPointJson(TypedDict):
    """Each list holds an estimate, and then the least and the most that it is likely to be."""

    zombies: int
    chance: list[float]
    rounds: list[float]
    first_out: int | None
    """The median round in which the first player goes out. None if in most games nobody does."""


class HordeJson(TypedDict):
    """The size that comes nearest to a kind of night."""

    zombies: int
    chance: float
    """What the chart shows at that size."""
    first_out: int | None
    """The round in which the first player goes out, at the nearest size that was tried."""
    beyond: Literal["fewer", "more"] | None
    """Which way the answer lies, if it is outside the sizes tried."""


class ForecastJson(TypedDict):
    running: bool
    finished: bool
    fault: str | None
    """Why the forecast has stopped, unless it was cancelled."""
    played: int
    games: int
    rounds: int
    minutes_a_round: float
    points: list[ForecastPointJson]
    nights: dict[str, int] | None
    hordes: dict[str, HordeJson] | None


@dataclass(frozen=True)
class Premises:
    """All that a forecast depends on."""

    table: Game
    players: tuple[Player, ...]
    rounds: int

    @classmethod
    def about(cls, game: Game, now_s: float) -> Self:
        players = tuple(hero.player for hero in game.heroes if hero.player)
        if not players:
            raise Problem("There is nobody to play for; enter the players first.")
        rounds = max(1, round(game.clock.left_at(now_s) / 60 / MINUTES_A_ROUND))
        return cls(empty_table(game), players, rounds)


class Forecast:
    def __init__(self, premises: Premises) -> None:
        self._premises, players = premises, premises.players
        sizes = sorted({min(len(ZOMBIES), math.ceil(each * len(players))) for each in _PER_PLAYER})
        self._trials = [
            Trial(_topped_up_to(premises.table, size), players, size, premises.rounds, f"{size}/{number}")
            for number in range(_GAMES_A_SIZE)
            for size in sizes
        ]
        self._verdicts: list[Verdict] = []
        self._halt, self._is_cancelled = Halt(), False
        self._fault: Problem | None = None
        self._thread = threading.Thread(target=self._run, name="forecast", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._is_cancelled = True
        self._halt.set()

    def rests_on(self, premises: Premises) -> bool:
        """Whether the forecast has these premises, and has finished or still will."""
        return premises == self._premises and (self._is_at_work() or len(self._verdicts) == len(self._trials))

    def as_json(self) -> ForecastJson:
        at_work, verdicts = self._is_at_work(), list(self._verdicts)
        finished = len(verdicts) == len(self._trials)
        sizes = sorted({verdict.zombies for verdict in verdicts})
        points = [point([verdict for verdict in verdicts if verdict.zombies == size]) for size in sizes]
        has_stopped = not (finished or at_work)
        is_telling = len(verdicts) >= _FIRST_ANSWER_AFTER
        return {
            "running": at_work and not finished,
            "finished": finished,
            "fault": tell(self._fault) if self._fault else None,
            "played": len(verdicts),
            "games": len(self._trials),
            "rounds": self._premises.rounds,
            "minutes_a_round": MINUTES_A_ROUND,
            "points": points,
            "nights": suggestions(points) if len(points) > 1 and not has_stopped else None,
            "hordes": hordes(points) if is_telling and not has_stopped else None,
        }

    def _is_at_work(self) -> bool:
        return self._thread.is_alive() and not self._is_cancelled

    def _run(self) -> None:
        try:
            for verdict in play_all(self._trials, halt=self._halt):
                self._verdicts.append(verdict)
        except Problem as fault:
            self._fault = fault


def _topped_up_to(table: Game, size: int) -> Game:
    """The table for a trial of this size. A horde that is topped up in full is topped up to that size."""
    if table.scenario.wave or not table.scenario.top_up_to:
        return table
    return replace(table, scenario=table.scenario.model_copy(update={"top_up_to": size, "evening": None}))


def point(verdicts: Sequence[Verdict]) -> ForecastPointJson:
    """One size of horde: the heroes' chance with its Wilson interval, and the length with its own."""
    from scipy.stats import binomtest, norm  # here, since it would add half a second to every start

    survived = sum(verdict.ending is not Ending.ZOMBIES_WIN for verdict in verdicts)
    least, most = binomtest(survived, len(verdicts)).proportion_ci(_CONFIDENCE, "wilson")
    rounds = [verdict.rounds for verdict in verdicts]
    mean = statistics.fmean(rounds)
    spread = float(norm.interval(_CONFIDENCE)[1]) * statistics.pstdev(rounds) / math.sqrt(len(rounds))
    return {
        "zombies": verdicts[0].zombies,
        "chance": [survived / len(verdicts), float(least), float(most)],
        "rounds": [mean, mean - spread, mean + spread],
        "first_out": first_out(verdicts),
    }


def suggestions(points: Sequence[ForecastPointJson]) -> dict[str, int]:
    return {night: horde["zombies"] for night, horde in hordes(points).items()}


def hordes(points: Sequence[ForecastPointJson]) -> dict[str, HordeJson]:
    return {night: _horde(points, wanted) for night, wanted in NIGHTS.items()}


def _horde(points: Sequence[ForecastPointJson], wanted: float) -> HordeJson:
    """The size that gives the wanted chance. More zombies never help, so the chances are smoothed to fall."""
    sizes, chances = [point["zombies"] for point in points], [point["chance"][0] for point in points]
    falling = isotonic_regression(chances, increasing=False).x.round(6)
    zombies = round(float(np.interp(-wanted, -falling, sizes)))
    beyond: Literal["fewer", "more"] | None = None
    if wanted > falling[0]:
        beyond = "fewer"
    elif wanted < falling[-1]:
        beyond = "more"
    return {
        "zombies": zombies,
        "chance": float(np.interp(zombies, sizes, chances)),
        "first_out": min(points, key=lambda point: abs(point["zombies"] - zombies)).get("first_out"),
        "beyond": beyond,
    }
