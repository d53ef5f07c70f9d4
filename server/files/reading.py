"""Gets a file's bytes, and names the file in whatever goes wrong with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from server.errors import Problem

MOST_MEGABYTES = 5
MOST_PHOTO_MEGABYTES = 40
_LONGEST_QUOTE = 40


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Turns a problem that is a clause, such as "it is empty, so ...", into a sentence about this file."""
    try:
        yield
    except Problem as cause:
        raise Problem("Cannot read {name}: {cause}.", name=name, cause=cause) from cause


def read_bytes(path: Path, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    try:
        if path.is_dir():
            raise Problem("it is a folder, so name a file in it")
        with path.open("rb") as file:
            return within_limit(file.read(most_megabytes * 2**20 + 1), most_megabytes)
    except FileNotFoundError as error:
        raise Problem("there is no such file, so check its name and folder") from error
    except OSError as error:
        raise Problem(
            "it would not open ({cause}), so check its name and permissions", cause=error.strerror
        ) from error


def within_limit(data: bytes, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    if len(data) > most_megabytes * 2**20:
        raise Problem("it is larger than {most} MB, so check that it is the right file", most=most_megabytes)
    if not data.strip():
        raise Problem("it is empty, so check that it is the right file")
    return data


def excerpt(text: str) -> str:
    """The text made short, on one line, and with nothing that a terminal would obey."""
    text = "".join(letter if letter.isprintable() else "?" for letter in text[: _LONGEST_QUOTE + 1])
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
