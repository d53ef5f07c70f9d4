"""Plays rounds 1 to 5 each way. Arguments choose the ways, and SEEDS=N the number of games."""

import os
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.taps.club import Club
from tests.benchmarks.taps.laptop import Laptop
from tests.benchmarks.taps.rounds import JustTheHorde, whole_game_phase
from tests.benchmarks.taps.telling import ByPhone, ToTheGameMaster
from tests.browser.conftest import CHROMIUM

ROUNDS = 5


def play(chromium, way, seed):
    """For each round: taps, scrolls, and the models that fell, stood or turned."""
    with tempfile.TemporaryDirectory() as folder, closing(Club(Path(folder), seed, way == "horde")) as club:
        laptop = Laptop(chromium, club)
        tell = ByPhone(laptop) if way == "phones" else ToTheGameMaster(laptop)
        horde = JustTheHorde(club, laptop)
        laptop.move_on()
        rounds, phases = [], Counter()
        for number in range(1, ROUNDS + 1):
            laptop.taps = laptop.scrolls = horde.fates = 0
            while club.game.round == number and not club.game.ending:
                phase, before = club.game.phase, laptop.taps
                club.tidy()
                horde.play_step() if way == "horde" else whole_game_phase(club, tell)
                if pictures := os.environ.get("SCREENSHOTS"):
                    laptop.shown()
                    laptop.page.screenshot(path=Path(pictures) / f"{way}-{number}-{phase}.png")
                if not club.game.ending and (club.game.round, club.game.phase) == (number, phase):
                    laptop.move_on()
                phases[phase.value] += laptop.taps - before
            if laptop.taps:
                rounds.append((laptop.taps, laptop.scrolls, horde.fates))
        laptop.page.close()
        print(f"{way}, seed {seed}: (taps, scrolls, fates) {rounds}; taps by phase {dict(phases)}")
        print(f"  ticked off by the camera: {club.ticked_off} of {club.to_move}")
        print(f"  lists too long for the screen: {laptop.overflows or 0}")
        print(f"  results with no button: {tell.lost or 0}", flush=True)
        return rounds


if __name__ == "__main__":
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        for way in sys.argv[1:] or ("phones", "laptop", "horde"):
            rounds = [
                each for seed in range(int(os.environ.get("SEEDS", 1))) for each in play(chromium, way, seed)
            ]
            taps = statistics.median(taps - 2 * fates for taps, _, fates in rounds)
            beside = ", beside two for each model that falls, stands or turns" if way == "horde" else ""
            print(
                f"{way}: a median of {taps:g} taps a round{beside}; {sum(each[1] for each in rounds)} scrolls"
            )
