"""Who is let in to the table: its code, the limit on guessing that, and the address that is remembered."""

import secrets
import threading
from pathlib import Path
from time import monotonic

from server.errors import Problem
from server.files.journal import NotSaved
from server.files.sharing_file import (
    CODE_LENGTH,
    LETTERS,
    SavedSharing,
    TableCode,
    read_sharing,
    save_sharing,
)

_MISSES_COUNT_FOR_S = 60
_MOST_MISSES_BY_ONE = 5
_MOST_MISSES_BY_ALL = 30
"""A device can take many addresses, so a limit for each is not enough."""


class TooManyGuesses(Exception):
    """The letters were not looked at."""


class Admission:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._saving, self._guessing = threading.Lock(), threading.Lock()
        self._saved = read_sharing(folder)
        self._misses: list[tuple[float, str]] = []
        """When each recent wrong guess came, and from which address."""
        self.address = self._saved.address
        """Where to share the game at the next start."""
        self.code = self._saved.code or _new_code()

    def is_long_code(self, text: str) -> bool:
        return matches(text, self.code.long)

    def accepts(self, text: str, sender: str) -> bool:
        """Whether this is the code, in either form. Only the letters can meet `TooManyGuesses`."""
        letters = text.strip().upper()
        if len(letters) != CODE_LENGTH:
            return self.is_long_code(text)
        with self._guessing:
            now_s = monotonic()
            self._misses = [(at_s, by) for at_s, by in self._misses if now_s - at_s < _MISSES_COUNT_FOR_S]
            own = sum(by == sender for _, by in self._misses)
            if own >= _MOST_MISSES_BY_ONE or len(self._misses) >= _MOST_MISSES_BY_ALL:
                raise TooManyGuesses
            if matches(letters, self.code.letters):
                return True
            self._misses.append((now_s, sender))
            return False

    def remember_address(self, address: str | None) -> None:
        self.address = address
        if address or self._saved.address:
            self.save()

    def change_code(self) -> None:
        """Makes a new code. The old one stops working at once, even if the new one cannot be saved."""
        self.code = _new_code()
        self.save()

    def save(self) -> None:
        with self._saving:
            if (sharing := SavedSharing(address=self.address, code=self.code)) == self._saved:
                return
            try:
                save_sharing(self._folder, sharing)
            except Problem as cause:
                raise NotSaved(
                    "This could not be saved, so sharing and the table's code hold only until the program"
                    " stops. {cause}",
                    cause=cause,
                ) from cause
            self._saved = sharing


def matches(text: str, secret: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), secret.encode())


def _new_code() -> TableCode:
    letters = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
    return TableCode(letters=letters, long=secrets.token_urlsafe(16))
