"""The planner on a usual table and on one ten times the size, and the simulator."""

import random
import tracemalloc
from collections import deque
from dataclasses import replace
from functools import partial

import numpy as np

from rules.game.state import Game
from rules.horde import plan_horde
from rules.table import Terrain
from server.graveyard import graveyard, party
from server.simulation import Trial, play_all
from tests.benchmarks import ROUNDS, seconds
from tests.match import box
from tests.tables import crowded_table


def walled_in(table):
    x, y = table.heroes[0].pose.at
    sides = (-0.7, -0.7, 0.7, -0.6), (-0.7, 0.6, 0.7, 0.7), (-0.7, -0.7, -0.6, 0.7), (0.6, -0.7, 0.7, 0.7)
    fence = tuple(Terrain("fence", box(x + w, y + s, x + e, y + n), False) for w, s, e, n in sides)
    return replace(table, terrain=table.terrain + fence)


def planning(table):
    return min(seconds(partial(plan_horde, table)) for _ in range(7))


if __name__ == "__main__":
    usual = [crowded_table(random.Random(seed)) for seed in range(8)]
    large = crowded_table(random.Random(0), 10)
    base, walled = np.mean([(planning(table), planning(walled_in(table))) for table in usual], axis=0)
    print(f"10 heroes, 50 zombies, 15 pieces: {1000 * base:.0f} ms a phase")
    print(f"with a hero walled in: {walled / base:.2f} times that")
    print(f"ten times the size: {planning(large) / base:.1f} times that")
    tracemalloc.start()
    plan_horde(large)
    print(f"  allocating at most {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")
    tracemalloc.stop()
    trials = [Trial(Game(graveyard()), tuple(party(8)), 32, ROUNDS, str(seed)) for seed in range(200)]
    simulating = seconds(lambda: deque(play_all(trials), 0))
    print(
        f"200 games of 8 against 32: {simulating:.0f} s, or {simulating / 200 / base:.1f} such phases a game"
    )
