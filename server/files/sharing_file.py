"""`sharing.json`: where the game is shared, and the table's code. `docs/formats.md` has the format."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from server.files.json_file import read_if_sound
from server.files.newer import save_unless_newer
from server.files.phones_file import read_phones

_NAME = "sharing.json"
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""With no vowels, a code spells no word, and has no O or I to be taken for a digit."""
CODE_LENGTH = 6


class TableCode(BaseModel, frozen=True, extra="forbid"):
    letters: str = Field(pattern=f"^[{LETTERS}]{{{CODE_LENGTH}}}$")
    """What a person types."""
    long: str = Field(pattern=r"^[A-Za-z0-9_-]{22}$")
    """What the QR code and the cookie carry. It cannot be guessed, so trying it is never slowed."""


class SavedSharing(BaseModel, frozen=True, extra="forbid"):
    version: Literal[1] = 1
    address: str | None = None
    code: TableCode | None = None


def read_sharing(folder: Path) -> SavedSharing:
    """What was saved. A damaged file shares nothing."""
    if not (folder / _NAME).exists():
        return SavedSharing(address=read_phones(folder).address)  # a stored `phones.json` may hold it
    return read_if_sound(folder / _NAME, SavedSharing) or SavedSharing()


def save_sharing(folder: Path, sharing: SavedSharing) -> None:
    save_unless_newer(folder / _NAME, sharing.model_dump_json())
