"""Runs the page's server until Ctrl+C."""

import gc
import signal
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from wakepy import keep

from server.camera.choice import Browser, parse_choice
from server.errors import Problem
from server.files.exports import MOST_GAME_MEGABYTES
from server.live.admission import Admission
from server.live.companion import Companion
from server.web.app import create_app
from server.web.camera_door import CameraDoor
from server.web.listener import Listener
from server.web.sharing import PRIVATE_HOSTS, Sharing, addresses
from server.web.sizes import MOST_FOOTAGE_MEGABYTES

_SWITCH_THREADS_S = 0.001
"""A command gives way at every read and write, and would otherwise wait 5 ms for the planner each time."""


@dataclass(frozen=True)
class Options:
    host: str
    port: int
    data: Path | None
    no_browser: bool
    lan: bool


def run(
    options: Options,
    echo: Callable[[str], None],
    *,
    source: str | None = None,
    demo: bool = False,
    trust_certificate: bool = False,
) -> None:
    sys.setswitchinterval(_SWITCH_THREADS_S)
    gc.freeze()  # or every full collection of garbage would pause to go through all that has been imported
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as resources:
        listener = Listener(options.host, options.port)
        try:
            companion = resources.enter_context(closing(Companion(options.data, demo=demo)))
        finally:
            resources.callback(listener.close)
        if source is not None:
            companion.evening.rig.choose(parse_choice(source, is_trusted=trust_certificate))
        elif not demo:
            companion.evening.choose_last_camera()
        app = create_app(companion, options.host, listener.port)
        sharing: Sharing = app.extensions["sharing"]
        resources.callback(sharing.share, None)
        door: CameraDoor = app.extensions["camera_door"]
        resources.callback(door.close)
        if isinstance(companion.evening.rig.chosen, Browser):
            door.open_as_it_was_left()
        with suppress(Problem):  # the laptop may be on another network by now
            sharing.share(companion.admission.address)
        if options.lan and not sharing.address:
            sharing.share(_likeliest_address())
        private = listener.host in PRIVATE_HOSTS
        listener.serve(app, MOST_FOOTAGE_MEGABYTES if private else MOST_GAME_MEGABYTES)
        url = listener.url if private else f"{listener.url}?key={companion.key}"
        echo(f"Geheimnisnacht is at {url}  (Ctrl+C stops it)")
        if sharing.is_on:
            _announce(sharing, companion.admission, echo)
        if companion.evening.complaint:
            echo(str(companion.evening.complaint))
        if not options.no_browser:
            webbrowser.open(url)
        # The screen too, since many laptops begin to sleep when it goes off.
        resources.enter_context(keep.presenting(on_fail="pass"))
        while True:
            time.sleep(1)  # a signal that comes just as a sleep begins is seen only when it ends


def _announce(sharing: Sharing, admission: Admission, echo: Callable[[str], None]) -> None:
    """Tells how to join, and keeps a code that was made at this start."""
    try:
        admission.save()
    except Problem as fault:
        echo(str(fault))
    if sharing.url:
        echo(f"Phones: {sharing.url}phone   TV: {sharing.url}tv")
    echo(f"The table's code: {admission.code.letters}")


def _likeliest_address() -> str:
    if not (found := addresses()):
        raise Problem("This machine is on no network; join the players' Wi-Fi, or leave out --lan.")
    return next(iter(found))
