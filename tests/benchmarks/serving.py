"""The server on loopback with its camera running: a still table, a room full of pages, and a long evening.

With `--phones`, only the ten phones that report at once.
"""

import http.client
import json
import os
import random
import socket
import statistics
import sys
import tempfile
import threading
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np
import psutil

from rules.commands.movement import Face
from rules.commands.phases import Advance
from rules.commands.setup import DeployHorde, Enlist, LayOut, SetClock
from server.camera.status import FeedState
from server.graveyard import graveyard, party
from server.live.companion import Companion
from server.live.evening import Evening
from server.web.guard import GUESTS_DOOR
from tests.benchmarks import seconds
from tests.page import page_of
from tests.running import eventually, running
from tests.scoring import sample
from vision.frames import Frame

FPS, PULSE_S, PAGES = 10, 0.15, 30


def grainy(count):
    picture, chance = sample("standard")[0], np.random.default_rng(0)
    return [cv2.add(picture, chance.integers(0, 7, picture.shape, np.uint8)) for _ in range(count)]


def still_film(path, length_s=90):
    film, frames = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (1920, 1080)), grainy(5)
    for number in range(length_s * FPS):
        film.write(frames[number % len(frames)])
    film.release()
    return path


class Page(threading.Thread):
    """Asks for what a browser would, when it would, and notes when it first has each decision."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self.link, self.shown_at, self.open = http.client.HTTPConnection(urlsplit(url).netloc), {}, True
        self.state, self.query = None, urlsplit(url).query
        self.start()

    def get(self, path):
        self.link.request("GET", f"/api/{path}{'&' if '?' in path else '?'}{self.query}")
        return self.link.getresponse().read()

    def show(self, state):
        self.state = state
        self.shown_at.setdefault(state["decision"], time.perf_counter())

    def run(self):
        last = {}
        while self.open:
            pulse = json.loads(self.get("pulse"))
            if pulse["version"] != last.get("version"):
                self.show(json.loads(self.get("state")))
            if pulse["picture"] != last.get("picture"):
                self.get("table.jpg")
            last = pulse
            time.sleep(PULSE_S)


def at_rest(server):
    process, page = psutil.Process(server.process.pid), Page(server.url)
    time.sleep(2)
    busy, size = process.cpu_percent(20), process.memory_info().rss / 2**20
    print(f"a still table and one page: {busy:.0f}% of one core, {size:.0f} MB")
    return page


def in_a_full_room(server, first_page):
    pages, address = [first_page, *(Page(server.url) for _ in range(PAGES - 2))], urlsplit(server.url)
    stalled = socket.create_connection((address.hostname, address.port))
    stalled.sendall(b"GET /api/state HTTP/1.1\r\nHost: localhost\r\n\r\n" * 300)
    state, sent_at, answers = server.state(), {}, []
    decision, hero = state["decision"], state["models"][0]["id"]
    for number in range(50):
        time.sleep(0.7)
        command = {"do": "set_noise", "id": hero, "noisy": number % 2 == 0}
        started = time.perf_counter()
        decision = server.ask("commands", {"game": state["game"], "seen": decision, "command": command})[
            "decision"
        ]
        answers.append(time.perf_counter() - started)
        sent_at[decision] = started
    time.sleep(1)
    for page in pages:
        page.open = False
    shown = [max(page.shown_at[decision] for page in pages) - at for decision, at in sent_at.items()]
    answer_ms, shown_ms = (1000 * np.percentile(times, 95) for times in (answers, shown))
    print(f"{PAGES} pages, one stalled: answered in {answer_ms:.0f} ms, shown in {shown_ms:.0f} ms (p95)")
    time.sleep(1)
    stalled.close()


class SeatedPage(Page):
    """A phone's page, which also asks for its close-up while the heroes move."""

    def __init__(self, phone):
        self.phone, self._looked_at = phone, None
        super().__init__(phone.link)

    def show(self, state):
        super().show(state)
        places = [(model["x"], model["y"], model["facing"]) for model in state["models"]]
        subject = state["round"], places, state["reports"]["cards"].get(self.phone.hero)
        if state["phase"] == "heroes_move" and subject != self._looked_at:
            self._looked_at = subject
            self.get(f"models/{self.phone.hero}")

    def act(self, decision):
        """Taps two of its buttons within some three seconds. Gives how long each took, or None if refused."""
        eventually(lambda: self.state and self.state["decision"] >= decision)
        chance, times = random.Random(f"{self.phone.hero} {decision}"), []
        for _ in range(2):
            time.sleep(chance.uniform(0, 1.5))
            shown = self.state
            card = shown["reports"]["cards"].get(self.phone.hero, {"buttons": [], "rows": []})
            buttons = [b for part in (card, *card["rows"]) for b in part["buttons"] if not b["disabled"]]
            buttons = [
                b for b in buttons if b["icon"] not in ("dead", "turns")
            ]  # so that the table stays full
            if buttons:
                started = time.perf_counter()
                try:
                    self.phone.report(chance.choice(buttons)["command"], shown)
                    times.append(time.perf_counter() - started)
                except urllib.error.HTTPError as refusal:
                    print(f"refused: {refusal.__notes__[0]}")
                    times.append(None)
        return times


def ten_phones_acting(server):
    """Five rounds in which all ten report at once, beside a laptop and a TV. Nobody moves a model."""
    while len(server.state()["players"]) < 10:
        server.do("enlist", player={"profile": {"missile": "bow"}})
    while len(server.state()["models"]) < 50:
        server.do("add_zombie")
    players = server.state()["players"]
    for player in players:  # so that all ten are still there in the last round
        server.do("change_player", id=player["id"], player={"profile": {"wounds": 9, "missile": "bow"}})
    phones = [SeatedPage(server.seat(player["id"])) for player in players]
    pages, answers = [*phones, Page(server.url), Page(server.share())], {}
    with ThreadPoolExecutor(len(phones)) as hands:
        while (state := server.state())["round"] <= 5 and not state["ending"]:
            for player in state["players"]:
                if player["tokens"] and player["fate"] in ("alive", "down"):
                    server.do("adjust", id=player["id"], counter="tokens", by=-1)
            if state["reports"]["cards"]:
                taps = hands.map(SeatedPage.act, phones, [state["decision"]] * len(phones))
                answers.setdefault(state["phase"], []).extend(chain.from_iterable(taps))
            server.do("advance")
    for page in pages:
        page.open = False
    for phase, times in {**answers, "all phases": list(chain.from_iterable(answers.values()))}.items():
        if not (answered_ms := [1000 * each for each in times if each is not None]):
            continue
        median, p95 = np.percentile(answered_ms, [50, 95])
        print(f"ten phones, {phase}: {len(times)} taps, {times.count(None)} refused,", end=" ")
        print(f"answered in {median:.0f} ms (median), {p95:.0f} ms (p95)")
    health = server.state()["camera"]["health"]
    print(f"load {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores; the camera is {health}")
    time.sleep(1)


def nine_phones():
    """What their close-ups cost the server, once the horde has closed in."""
    with closing(Companion(None)) as companion:
        evening, client = companion.evening, page_of(companion)
        players = [Enlist(player=player) for player in party(9)]
        evening.start_game([LayOut(layout=graveyard()), *players, DeployHorde(count=36)])
        while evening.game.round < 3:
            evening.host.command(Advance())
        hero = evening.game.heroes[0]

        def look():
            for player in evening.game.players:
                client.get(f"/api/models/{player.id}", environ_base={GUESTS_DOOR: True})

        def cost_after(command):
            if command:
                evening.host.command(command)
            eventually(lambda: evening.adviser.advice.game is evening.game)
            return 1000 * seconds(look)

        changes = {
            "a change to the table": [Face(id=hero.id, facing=n) for n in range(1, 8)],
            "a change that leaves the table alone": [
                SetClock(running=False, left_s=n) for n in range(600, 607)
            ],
            "no change to the game": [None] * 7,
        }
        for name, commands in changes.items():
            print(
                f"nine phones' close-ups, after {name}: {statistics.median(map(cost_after, commands)):.0f} ms"
            )


class TwoHours:
    """As fast as it is read. Every half minute an arm covers part of the table for two seconds."""

    def __init__(self):
        frames = grainy(2)
        self.frames = [
            *frames,
            cv2.rectangle(frames[0].copy(), (600, 0), (800, 700), (120, 140, 190), cv2.FILLED),
        ]
        self.numbers = iter(range(2 * 3600 * FPS))

    def read(self):
        number = next(self.numbers, None)
        return (
            None
            if number is None
            else Frame(self.frames[2 if number % 300 > 280 else number % 2], number / FPS)
        )

    def close(self):
        pass


def all_evening(folder):
    with closing(Evening(folder)) as evening:
        evening.watch(TwoHours(), None, "two hours")
        sizes = []
        while evening.camera_status.feed is not FeedState.ENDED:
            time.sleep(1)
            sizes.append(psutil.Process().memory_info().rss / 2**20)
    print(f"two hours' frames: {sizes[len(sizes) // 10]:.0f} MB early on, {max(sizes):.0f} MB at most")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with running(
            "serve", "--source", still_film(folder / "long.avi", 150), "--data", folder / "c"
        ) as server:
            eventually(lambda: server.state()["orders"])
            ten_phones_acting(server)
        if "--phones" in sys.argv:
            sys.exit()
        nine_phones()
        with running("serve", "--source", still_film(folder / "still.avi"), "--data", folder / "a") as server:
            eventually(lambda: server.state()["orders"])
            server.do("advance")
            in_a_full_room(server, at_rest(server))
        all_evening(folder / "b")
