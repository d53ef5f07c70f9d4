"""How the game ended: the winners, their tie and the side awards."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from rules.game.awards import Award, Honour, tied_players, winners
from rules.game.state import Ending, Game
from rules.table import ModelId
from server.words.language import listing, say_count
from server.words.names import ending_name, players_name
from server.words.tales import award_name, award_reason, holders_names, why_the_winner_won


class AwardJson(TypedDict):
    honour: Honour
    title: str
    names: str
    reason: str


class FinaleJson(TypedDict):
    kind: Ending
    title: str
    winners: list[ModelId]
    names: str
    caption: str
    kills: str
    tie: Literal["shared", "broken"] | None
    why: str | None
    awards: list[AwardJson]


def finale_json(game: Game, awards: Sequence[Award]) -> FinaleJson | None:
    if game.ending is None:
        return None
    won = winners(game)
    kills = game.score(won[0]) if won else 0
    tie: Literal["shared", "broken"] = "broken" if game.scenario.tie_break else "shared"
    return {
        "kind": game.ending,
        "title": ending_name(game),
        "winners": [winner.id for winner in won],
        "names": listing(players_name(winner, game) for winner in won),
        "caption": say_count("The winner", "The winners", len(won)),
        "kills": say_count("{count} kill", "{count} kills", kills),
        "tie": tie if tied_players(game) else None,
        "why": why_the_winner_won(game),
        "awards": [_award_json(award, game) for award in awards],
    }


def _award_json(award: Award, game: Game) -> AwardJson:
    return {
        "honour": award.honour,
        "title": award_name(award),
        "names": holders_names(award, game),
        "reason": award_reason(award),
    }
