"""Files from a newer release. This one cannot use them, and must not write over them."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from server.errors import Problem
from server.files.json_file import FromANewerRelease, parse_json
from server.files.reading import read_bytes
from server.files.saving import save


class _Known(BaseModel):
    """Every JSON file that is kept in the data folder is at this version."""

    version: Literal[1] = 1


def save_unless_newer(path: Path, content: str) -> None:
    refuse_if_newer(path)
    save(path, content.encode())


def refuse_if_newer(path: Path) -> None:
    try:
        parse_json(read_bytes(path), _Known)
    except FromANewerRelease:
        raise Problem(
            "{path} comes from a newer Geheimnisnacht, so it is neither used nor changed;"
            " update this one, or remove that file.",
            path=path,
        ) from None
    except Problem:
        pass  # it is missing or damaged, and nothing is lost by replacing it
