"""The program as a user runs it: a process of its own, on loopback."""

import http.cookiejar
import json
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from tests.gestures import Gestures

SAMPLES = Path(__file__).with_name("samples")
COMMAND = sys.executable, "-m", "server.cli"
GUESTS_ADDRESS = "127.0.0.2"
"""Whoever comes in by it is a guest, though on loopback. macOS has no such address."""


def eventually(probe, seconds=30):
    """Waits for something to hold. The limit is no measure of speed: it only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Client:
    """It keeps its cookies, as a browser does. Given a QR code's link, it opens that first."""

    def __init__(self, url):
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
        self.link, self.url = url, urljoin(url, "/")
        if urlsplit(url).query:
            self._opener.open(url, timeout=30).close()

    def ask(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            with self._opener.open(f"{self.url}api/{path}", data, timeout=30) as response:
                return json.load(response)
        except urllib.error.HTTPError as refusal:
            refusal.add_note(f"{body}: {refusal.read().decode()}")
            raise

    def state(self):
        return self.ask("state")

    def share(self):
        """Gives the link that the phones' QR code holds."""
        door = self.ask("sharing")
        url = door["url"] or self.ask("sharing", {"address": GUESTS_ADDRESS})["url"]
        return f"{url}phone?code={door['long_code']}"


class Phone(Client):
    """A player's phone without the browser, seated at a hero."""

    def __init__(self, url, hero):
        super().__init__(url)
        self.hero = hero
        self.ask("seat", {"game": self.ask("seat")["game"], "hero": hero})

    def report(self, command, shown=None):
        """`shown` is the state that it was tapped in, if not the present one."""
        shown = shown or self.state()
        return self.ask(
            "seat/commands", {"game": shown["game"], "seen": shown["decision"], "command": command}
        )


class Server(Client, Gestures):
    def __init__(self, *arguments):
        self._arguments = *COMMAND, *map(str, arguments), "--no-browser"
        super().__init__(self._start(port=0))

    def _start(self, port):
        arguments = *self._arguments, "--port", str(port)
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=SAMPLES.parents[1])
        return re.search(r"http\S+", self.process.stdout.readline())[0]

    def stop(self):
        with self.process:
            self.process.terminate()

    def restart(self):
        """On the same port, so that open pages find it again."""
        self.stop()
        self._start(urlsplit(self.url).port)

    def seat(self, hero):
        self.ask("seats", {"allowed": True})
        return Phone(self.share(), hero)

    def do(self, do, **fields):
        state = self.state()
        return self.ask(
            "commands",
            {"game": state["game"], "seen": state["decision"], "command": {"do": do, **fields}},
        )


@contextmanager
def running(*arguments):
    server = Server(*arguments)
    try:
        yield server
    finally:
        server.stop()
