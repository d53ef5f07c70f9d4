"""Files from a newer release. This one cannot use them, and must not write over them."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from server.errors import Problem
from server.files.saving import save

_VERSION = 1
"""Of every JSON file that is kept in the data folder."""


class _AnyVersion(BaseModel):
    version: int


def save_unless_newer(path: Path, content: str) -> None:
    refuse_if_newer(path)
    save(path, content.encode())


def refuse_if_newer(path: Path) -> None:
    try:
        version = _AnyVersion.model_validate_json(path.read_bytes()).version
    except (OSError, ValidationError):
        return
    if version > _VERSION:
        raise Problem(
            "{path} comes from a newer Geheimnisnacht, so it is neither used nor changed;"
            " update this one, or remove that file.",
            path=path,
        )
