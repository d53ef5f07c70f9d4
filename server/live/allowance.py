"""A limit on how fast somebody may do something."""

import threading
from collections.abc import Hashable
from time import monotonic

from rules.play.play import Refusal


class Allowance:
    """Gives each spender `at_once` taps, and one back every `each_s` seconds."""

    def __init__(self, at_once: int, each_s: float) -> None:
        self._at_once, self._each_s = at_once, each_s
        self._lock = threading.Lock()
        self._full_at_s: dict[Hashable, float] = {}

    def spend(self, spender: Hashable) -> None:
        with self._lock:
            now_s = monotonic()
            self._full_at_s = {each: at_s for each, at_s in self._full_at_s.items() if at_s > now_s}
            full_at_s = self._full_at_s.get(spender, now_s)
            if full_at_s - now_s > (self._at_once - 1) * self._each_s:
                raise Refusal(
                    "too_fast", "This phone has sent too many taps; wait a few seconds, and tap again."
                )
            self._full_at_s[spender] = full_at_s + self._each_s
