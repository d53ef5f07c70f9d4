"""`phones.json`: which phone sits where. `docs/formats.md` has the format."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from rules.table import Many, ModelId
from server.files.json_file import read_if_sound
from server.files.newer import save_unless_newer

_NAME = "phones.json"


class Seat(BaseModel, frozen=True, extra="forbid"):
    hero: ModelId
    phone: str
    """The SHA-256 of the secret in its cookie."""
    game: str | None = None
    arrival_s: float | None = None
    """Tells the hero from any other who has had that id in the game. With None, any of them will do."""


class Phones(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1] = 1
    address: str | None = None
    """Where the game is shared. It counts only while there is no `sharing.json`."""
    report: bool = False
    """Whether players may report from their phones."""
    game: str | None = None
    """The game of the seats that name none."""
    seats: Many[Seat] = ()
    """The seats of heroes who have left stay too, since an undo may bring them back."""

    def seats_in(self, name: str, arrivals: Mapping[ModelId, float]) -> tuple[Seat, ...]:
        """The seats at the heroes who are in this game now."""
        return tuple(
            seat
            for seat in self.seats
            if self.game_of(seat) == name
            and seat.hero in arrivals
            and seat.arrival_s in (None, arrivals[seat.hero])
        )

    def game_of(self, seat: Seat) -> str | None:
        return seat.game or self.game


def read_phones(folder: Path) -> Phones:
    """What was saved. Seats are soon taken again, so a damaged file counts as none."""
    return read_if_sound(folder / _NAME, Phones) or Phones()


def save_phones(folder: Path, phones: Phones) -> None:
    save_unless_newer(folder / _NAME, phones.model_dump_json())
