"""The whole running program, as the routes see it."""

import secrets
import tempfile
import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from server.live.admission import Admission
from server.live.demo import Demo
from server.live.evening import Evening
from server.live.forecast import Forecast, Premises
from server.live.overview import DemoStatus, Overview
from server.live.seats import Seats


class Companion:
    def __init__(self, folder: Path | None, *, demo: bool = False) -> None:
        """With no `folder`, games are kept only until it closes."""
        self.key = secrets.token_urlsafe(12)
        """Makes another device the game master's, until the program stops."""
        self._lock = threading.Lock()
        self._home_resources, self._demo_resources = ExitStack(), ExitStack()
        self.evening = self._home = _open_evening(folder, self._home_resources)
        self.seats = self.home_seats = Seats(self.evening)
        """The demo has seats of its own."""
        self.admission = Admission(self._home.shelf.folder)
        self.demo = Demo(self.evening) if demo else None
        self.forecast: Forecast | None = None

    @property
    def can_leave_demo(self) -> bool:
        return self.evening is not self._home

    def overview(self) -> Overview:
        demo = self.demo
        status = DemoStatus(demo.playing, self.can_leave_demo, bool(demo.projector)) if demo else None
        requests = self.seats.waiting_room.requests
        return replace(self.evening.overview(), demo=status, phones=self.seats.phones, seat_requests=requests)

    def enter_demo(self) -> None:
        """Starts the demo in a folder of its own, while the user's game waits untouched."""
        with self._lock:
            if self.demo is None:
                evening = _open_evening(None, self._demo_resources)
                self.demo, self.evening, self.seats = Demo(evening), evening, Seats(evening)

    def leave_demo(self) -> None:
        with self._lock:
            if self.demo and self.can_leave_demo:
                self.demo.close()
                self.demo, self.evening, self.seats = None, self._home, self.home_seats
                self._demo_resources.close()

    def start_forecast(self, premises: Premises) -> None:
        """Starts a forecast, unless the last has the same premises."""
        with self._lock:
            if not (self.forecast and self.forecast.rests_on(premises)):
                self.stop_forecast()
                self.forecast = Forecast(premises)

    def stop_forecast(self) -> None:
        if self.forecast:
            self.forecast.cancel()

    def close(self) -> None:
        self.stop_forecast()
        if self.demo:
            self.demo.close()
        self._demo_resources.close()
        self._home_resources.close()


def _open_evening(folder: Path | None, resources: ExitStack) -> Evening:
    if folder is None:
        scratch = tempfile.TemporaryDirectory(prefix="geheimnisnacht-", ignore_cleanup_errors=True)
        folder = Path(resources.enter_context(scratch))
    evening = Evening(folder)
    resources.callback(evening.close)
    return evening
