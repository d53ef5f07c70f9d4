"""`phones.json`: where the game is shared, and which phone sits where. `docs/formats.md` has the format."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from rules.game.state import Game
from rules.table import ModelId
from server.errors import Problem
from server.files.json_file import read_json
from server.files.newer import save_unless_newer

_NAME = "phones.json"


class Seat(BaseModel, frozen=True, extra="forbid"):
    hero: ModelId
    phone: str
    """The SHA-256 of the secret in its cookie."""


class Phones(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1] = 1
    address: str | None = None
    """The one at which the game is shared."""
    report: bool = False
    """Whether players may report from their phones."""
    game: str | None = None
    """The one that the seats belong to."""
    seats: tuple[Seat, ...] = ()

    def seats_in(self, name: str, game: Game) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if name == self.game and seat.hero in game.fighters)


def read_phones(folder: Path) -> Phones:
    """What was saved. Seats are soon taken again, so a damaged file counts as none."""
    try:
        return read_json(folder / _NAME, Phones)
    except Problem:
        return Phones()


def save_phones(folder: Path, phones: Phones) -> None:
    with suppress(Problem):  # a full disk is reported where it matters, by the journal
        save_unless_newer(folder / _NAME, phones.model_dump_json())
