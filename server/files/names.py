"""The names of the files in a folder."""

from itertools import chain, count
from pathlib import Path


def names_in(folder: Path, suffix: str) -> list[str]:
    """The files' names in order, but for any that is not text, which no page could show or ask for."""
    names = (path.stem for path in folder.glob(f"*{suffix}"))
    return sorted(name for name in names if name.encode(errors="replace").decode() == name)


def free_path(path: Path) -> Path:
    """The path itself if no file has it, or else the first free one that has a number added."""
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())
