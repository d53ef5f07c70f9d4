"""Files that leave this machine and come back: a whole game, a layout, and the results."""

import csv
import io
import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from rules.game.awards import winners
from rules.game.fighter import Fighter
from rules.game.history import Entry
from rules.game.layout import Layout
from rules.game.state import Game
from rules.table import Side
from server.files.game_check import check_event_counts, check_game
from server.files.json_file import parse_json
from server.files.migration import VERSION, StoredEntry
from server.files.reading import within_limit

MOST_GAME_MEGABYTES = 40
_MOST_GAME_VALUES = 5_000_000
"""A real game of that size has about half as many."""
_BEFORE_A_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@])""")
"""A spreadsheet runs a cell that begins so, and a Polish one begins a cell after every semicolon."""


class _GameFile(BaseModel, extra="forbid"):
    format: Literal["geheimnisnacht game"]
    version: Literal[1, 2, 3]
    entries: Annotated[
        list[StoredEntry], Field(max_length=200_000, fail_fast=True), BeforeValidator(check_event_counts)
    ]


class _LayoutFile(BaseModel, extra="forbid"):
    format: Literal["geheimnisnacht layout"]
    version: Literal[1]
    layout: Layout


def export_game(entries: list[Entry]) -> bytes:
    content = {"format": "geheimnisnacht game", "version": VERSION, "entries": entries}
    return _GameFile.model_validate(content).model_dump_json().encode()


def import_game(data: bytes) -> list[Entry]:
    entries = parse_json(within_limit(data, MOST_GAME_MEGABYTES), _GameFile, _MOST_GAME_VALUES).entries
    check_game(entries)
    return entries


def export_layout(layout: Layout) -> bytes:
    return (
        _LayoutFile(format="geheimnisnacht layout", version=1, layout=layout)
        .model_dump_json(indent=1)
        .encode()
    )


def import_layout(data: bytes) -> Layout:
    return parse_json(within_limit(data), _LayoutFile).layout


def results_csv(game: Game) -> bytes:
    """A row for each player. Without its byte-order mark, a spreadsheet would garble Polish letters."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["player", "model", "army", "profile", "kills", "tokens", "fate", "winner"])
    for fighter in sorted(game.players, key=game.score, reverse=True):
        assert fighter.player
        player = fighter.player
        names = map(_as_text, (player.name, fighter.id, player.profile.army, player.profile.name))
        won = "yes" if fighter in winners(game) else "no"
        writer.writerow([*names, game.score(fighter), fighter.tokens, _fate(fighter), won])
    return text.getvalue().encode("utf-8-sig")


def _fate(fighter: Fighter) -> str:
    if fighter.removed:
        return "destroyed"
    return "alive" if fighter.side is Side.HERO else "turned"


def _as_text(name: str) -> str:
    return _BEFORE_A_FORMULA.sub(r"\1'", name)
