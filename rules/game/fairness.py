"""Whether the horde on the table will make a game, by a rule of thumb from simulated ones."""

from enum import StrEnum

from rules.game.scenario import READY, EveningName
from rules.game.state import Game

_TOO_MANY, _TOO_FEW = 1.5, 0.5
"""Sizes, as shares of the horde that is proposed."""


class Unfair(StrEnum):
    MASSACRE = "massacre"
    WALK_OVER = "walk_over"


def proposed_horde(game: Game) -> int:
    players = len(game.players)
    name = game.scenario.name
    if name is None and game.scenario.top_up_to:
        return game.scenario.top_up_to
    return READY[name or EveningName.SHEET].horde(players)


def unfairness(game: Game) -> Unfair | None:
    """How the horde is too large or too small, if it is.

    Waves make up for a small horde. Nothing is said of a large one with comebacks of the user's own.
    """
    if not (game.heroes and game.zombies):
        return None
    scenario = game.scenario
    share = len(game.zombies) / proposed_horde(game)
    is_known = scenario.name is not None
    if share >= _TOO_MANY and (is_known or not scenario.comebacks):
        return Unfair.MASSACRE
    return Unfair.WALK_OVER if share <= _TOO_FEW and not scenario.sends_waves_after(1) else None
