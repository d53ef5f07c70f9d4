"""`projector.json`: where the table lies in the projector's picture. `docs/formats.md` has the format."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from calibration.alignment import Alignment
from server.errors import Problem
from server.files.json_file import read_json
from server.files.saving import save

_NAME = "projector.json"


class _AnyVersion(BaseModel):
    version: int


def read_alignment(folder: Path) -> Alignment | None:
    """It is soon made again, so a damaged file counts as none."""
    try:
        return read_json(folder / _NAME, Alignment)
    except Problem:
        return None


def save_alignment(folder: Path, alignment: Alignment) -> None:
    path = folder / _NAME
    if _version_of(path) > alignment.version:
        raise Problem(
            "The alignment holds only until the program stops, since {path} comes from a newer"
            " Geheimnisnacht; update this one, or remove that file.",
            path=path,
        )
    save(path, alignment.model_dump_json().encode())


def _version_of(path: Path) -> int:
    try:
        return _AnyVersion.model_validate_json(path.read_bytes()).version
    except (OSError, ValidationError):
        return 0
