"""The winners, the side awards, and why the winner won a tie."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from rules.game.fighter import Fighter
from rules.game.known import has_scores
from rules.game.state import Game
from rules.game.tales import Night, Tale, What
from rules.table import ModelId, Side

_MOST_HOLDERS = 3
"""An award that more would share tells nobody apart, and is not given."""


class Honour(StrEnum):
    FIRST_BLOOD = "first_blood"
    LAST_SURVIVOR = "last_survivor"
    TURNCOAT = "turncoat"
    LONGEST_ROAD = "longest_road"
    FIRST_TO_FALL = "first_to_fall"


@dataclass(frozen=True)
class Award:
    honour: Honour
    holders: tuple[ModelId, ...]
    figure: int | None
    """The round, the heroes killed or the inches walked. None for survivors who never fell."""


@dataclass(frozen=True)
class _Claim:
    merit: float
    figure: int | None


class TieBreak(Enum):
    ALIVE = auto()
    FIRST = auto()
    FIRST_OF_THE_LIVING = auto()
    LOWEST_NUMBER = auto()


def winners(game: Game) -> list[Fighter]:
    """Who has won. Nobody has until the game has ended, and nobody does without a kill."""
    return game.leaders if game.ending and has_scores(game) else []


def awards(night: Night) -> tuple[Award, ...]:
    """The awards that are given. There are none until the game has ended."""
    game = night.game
    if not game.ending:
        return ()
    given = []
    for honour, claim_of in _CLAIMS.items():
        claims = {tale.player.id: claim for tale in night.tales if (claim := claim_of(tale, game))}
        best = max((claim.merit for claim in claims.values()), default=None)
        holders = tuple(player for player, claim in claims.items() if claim.merit == best)
        # With everybody level, nobody was first or last.
        if 0 < len(holders) <= _MOST_HOLDERS and len(holders) < len(night.tales):
            given.append(Award(honour, holders, claims[holders[0]].figure))
    return tuple(award for award in given if _can_be_known(award, night))


def _can_be_known(award: Award, night: Night) -> bool:
    """Where kills need not be told, a zombie that died earlier to nobody's credit may be first blood."""
    if award.honour is not Honour.FIRST_BLOOD or not night.game.options.just_the_horde:
        return True
    first_kill = min(kill.moment for tale in night.tales for kill in tale.all(What.KILLED))
    return all(first_kill <= moment for moment in night.unclaimed)


def tied_players(game: Game) -> list[Fighter]:
    """The players who share the most kills, if a tie-break could part them."""
    best = max(map(game.score, game.players), default=0)
    level = [player for player in game.players if game.score(player) == best]
    return level if best and len(level) > 1 else []


def tie_break(game: Game) -> TieBreak | None:
    """What has parted the leaders, if anything has."""
    tied = tied_players(game)
    if not (tied and game.scenario.tie_break):
        return None
    [winner] = game.leaders
    living = sum(player in game.heroes for player in tied)
    if living == 1:
        return TieBreak.ALIVE
    if all(kill.killer != winner.id for kill in game.kills):  # the game master has typed the scores in
        return TieBreak.LOWEST_NUMBER
    return TieBreak.FIRST_OF_THE_LIVING if 0 < living < len(tied) else TieBreak.FIRST


def _first_blood(tale: Tale, game: Game) -> _Claim | None:
    kills = tale.all(What.KILLED)
    return _Claim(-kills[0].moment, kills[0].round) if kills and game.score(tale.player) else None


def _last_survivor(tale: Tale, game: Game) -> _Claim | None:
    """A claim by how long the first hero lasted. Were later ones to count, a last comeback would win."""
    if fall := tale.first_fall:
        return _Claim(fall.moment, fall.round)
    return _Claim(math.inf, None) if tale.player in game.heroes else None


def _turncoat(tale: Tale, game: Game) -> _Claim | None:
    heroes = sum(kill.killer == tale.player.id and kill.victim_side is Side.HERO for kill in game.kills)
    return _Claim(heroes, heroes) if heroes and game.score(tale.player) else None


def _longest_road(tale: Tale, game: Game) -> _Claim | None:
    inches = round(sum(leg.inches for leg in tale.legs if leg.side is Side.HERO))
    return _Claim(inches, inches) if inches else None


def _first_to_fall(tale: Tale, game: Game) -> _Claim | None:
    fall = tale.first_fall
    return _Claim(-fall.moment, fall.round) if fall else None


_CLAIMS: Mapping[Honour, Callable[[Tale, Game], _Claim | None]] = {
    Honour.FIRST_BLOOD: _first_blood,
    Honour.LAST_SURVIVOR: _last_survivor,
    Honour.TURNCOAT: _turncoat,
    Honour.LONGEST_ROAD: _longest_road,
    Honour.FIRST_TO_FALL: _first_to_fall,
}
