"""Keeps a command from writing over a file that it reads."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from pathlib import Path

from server.errors import Problem


def refuse_to_overwrite(inputs: Iterable[Path], option: str, outputs: Iterable[Path]) -> None:
    """Raises `Problem` if an output is one of the inputs, by whatever path or link."""
    for read, written in product(inputs, outputs):
        with suppress(OSError, ValueError):  # a camera's number, an address or a new name is no file
            if written.samefile(read):
                raise Problem(f"{option} would overwrite {read}; give it another file.")
