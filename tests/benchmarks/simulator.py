"""The processor time of simulated games of 8 against 16. `--beside DIR` compares it with another checkout's.

The two play each game in turn, so that a busy machine slows both alike.
"""

import argparse
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks import ROUNDS

PLAYER = f"""
import sys, time
from rules.game.state import Game
from server.graveyard import graveyard, party
from server.simulation import Trial, play_out
for seed in sys.stdin:
    trial = Trial(Game(graveyard()), tuple(party(8)), 16, {ROUNDS}, seed.strip())
    started = time.process_time()
    verdict = play_out(trial)
    print(time.process_time() - started, verdict.rounds, flush=True)
"""


def player_in(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, env=environment, **pipes)


def play(player, seed):
    print(seed, file=player.stdin, flush=True)
    seconds, rounds = player.stdout.readline().split()
    return float(seconds), int(rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="DIR")
    parser.add_argument("--games", type=int, default=20)
    options = parser.parse_args()
    folders = [Path(__file__).parents[2], *([options.beside.resolve()] if options.beside else [])]
    with ExitStack() as stack:
        players = [stack.enter_context(player_in(folder)) for folder in folders]
        games = [[play(player, f"0/{number}") for player in players] for number in range(options.games)]
    totals = [[sum(each) for each in zip(*own, strict=True)] for own in zip(*games, strict=True)]
    for folder, (seconds, rounds) in zip(folders, totals, strict=True):
        print(f"{folder}: {seconds:.1f} s for {options.games} games, of {rounds} rounds in all")
    if options.beside:
        print(f"{totals[0][0] / totals[1][0]:.2f} times as long")
