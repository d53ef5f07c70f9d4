"""The program's own dice. The rules take dice as an input, and hold no chance themselves."""

from collections.abc import Iterator
from random import Random


def program_dice(chance: Random | None = None) -> Iterator[int]:
    chance = chance or Random()
    while True:
        yield chance.randint(1, 6)
