"""The program as a user runs it: a process of its own, on loopback."""

import json
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")
COMMAND = sys.executable, "-m", "server.cli"


def eventually(probe, seconds=30):
    """Waits for something to hold. The limit is no measure of speed: it only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, *arguments):
        arguments = *COMMAND, *map(str, arguments), "--port", "0", "--no-browser"
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=SAMPLES.parents[1])
        self.url = re.search(r"http\S+", self.process.stdout.readline())[0]

    def ask(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            with urllib.request.urlopen(f"{self.url}api/{path}", data, timeout=30) as response:
                return json.load(response)
        except urllib.error.HTTPError as refusal:
            refusal.add_note(f"{body}: {refusal.read().decode()}")
            raise

    def state(self):
        return self.ask("state")

    def do(self, do, **fields):
        state = self.state()
        return self.ask(
            "commands",
            {"game": state["game"], "decision": state["decision"], "command": {"do": do, **fields}},
        )


@contextmanager
def running(*arguments):
    server = Server(*arguments)
    with server.process:
        try:
            yield server
        finally:
            server.process.terminate()
