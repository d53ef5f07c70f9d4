"""The demo: an evening of Just the horde, played in real time under the simulated camera."""

import threading
from collections.abc import Callable
from contextlib import suppress
from random import Random

from rules.play.play import Refusal
from server.errors import Problem
from server.live.demo.hands import BEAT_S, Script, figures_for, pause
from server.live.demo.players import Players, opening_commands
from server.live.demo.projector import DemoProjector
from server.live.evening import Evening
from vision.simulated import SimulatedCamera

FIRST_LOOK_S = 12.0
"""How long a visitor gets to look at the opening before it moves."""


class Demo:
    def __init__(self, evening: Evening) -> None:
        self._evening, self.playing = evening, True
        self._visited, self._closed = threading.Event(), threading.Event()
        if not evening.game.round or evening.game.ending:
            evening.start_game(opening_commands())
        self._camera = SimulatedCamera(figures_for(evening.game))
        self._players = Players(evening, self._camera, Random())
        self.projector: DemoProjector | None = None
        self._switching = threading.Lock()
        evening.watch(self._camera, None, "demo")
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        self._thread.start()

    def visit(self) -> None:
        self._visited.set()

    def switch_projector(self, *, on: bool) -> None:
        with self._switching:
            if on and not self.projector and not self._closed.is_set():
                self.projector = DemoProjector(self._evening, self._camera)
            elif self.projector and not on:
                self.projector.close()
                self.projector = None

    def close(self) -> None:
        self._closed.set()
        self.switch_projector(on=False)
        self._visited.set()
        self._thread.join(1)

    def _run(self) -> None:
        self._perform(self._players.begin(), lambda: True)
        self._visited.wait()
        self._perform(pause(FIRST_LOOK_S), lambda: self.playing)
        while not self._closed.wait(BEAT_S):
            if self.playing:
                self._perform(self._players.play(), lambda: self.playing)
            else:
                self._perform(self._players.stand_by(), lambda: not self.playing)

    def _perform(self, script: Script, is_wanted: Callable[[], bool]) -> None:
        """Runs a script in real time. A visitor's tap may get one of its commands refused, which ends it."""
        with suppress(Refusal, Problem):
            for seconds in script:
                if self._closed.wait(seconds) or not is_wanted():
                    return
