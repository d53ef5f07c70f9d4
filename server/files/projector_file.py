"""`projector.json`: where the table lies in the projector's picture. `docs/formats.md` has the format."""

from pathlib import Path

from calibration.alignment import Alignment
from server.errors import Problem
from server.files.json_file import read_json
from server.files.newer import save_unless_newer

_NAME = "projector.json"


def read_alignment(folder: Path) -> Alignment | None:
    """The saved one. It is soon made again, so a damaged file counts as none."""
    try:
        return read_json(folder / _NAME, Alignment)
    except Problem:
        return None


def save_alignment(folder: Path, alignment: Alignment) -> None:
    save_unless_newer(folder / _NAME, alignment.model_dump_json())
