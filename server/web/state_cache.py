"""The state, encoded once for each change and kind of reader, however many pages ask."""

import secrets
import threading
import time
from collections.abc import Callable

from server.live.overview import Overview
from server.views.state import StateJson, state_json
from server.web.exchange import Answer, answer


class StateCache:
    def __init__(self, overview: Callable[[], Overview]) -> None:
        self._overview = overview
        self._lock = threading.Lock()
        self._shown, self._version = overview(), secrets.token_hex(8)
        self._states: dict[tuple[str, bool], bytes] = {}

    def version(self) -> str:
        """A token that changes whenever a snapshot does. The state is made of nothing else."""
        with self._lock:
            self._refresh()
            return self._version

    def state(self, language: str, master: bool) -> Answer[StateJson]:
        with self._lock:
            self._refresh()
            if (language, master) not in self._states:
                state = state_json(self._shown, self._version, time.time(), master=master)
                self._states[language, master] = answer(state).data
            return Answer(self._states[language, master])

    def _refresh(self) -> None:
        if (now := self._overview()) != self._shown:
            self._shown, self._version, self._states = now, secrets.token_hex(8), {}
