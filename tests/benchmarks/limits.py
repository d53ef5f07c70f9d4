"""Memory and time at the stated limits. Each case runs in a process of its own, on Linux or macOS."""

import multiprocessing
import random
import resource
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from rules.commands.setup import LayOut
from rules.game.events import Entered
from rules.game.fighter import Fighter, Player
from rules.game.history import Entry
from rules.game.layout import Layout, Piece
from rules.horde import plan_horde
from rules.table import Side
from server.live.companion import Companion
from server.live.evening import opening_entries
from tests.benchmarks import seconds
from tests.page import page_of
from tests.running import eventually
from tests.tables import jagged_table


def orders(*size):
    table = jagged_table(random.Random(0), *size)
    return seconds(lambda: plan_horde(table))


def game(*size):
    """Opens it, and asks for the state with its preview, and for a zombie's and a hero's close-up."""
    entries = _entries_for(jagged_table(random.Random(0), *size))
    with tempfile.TemporaryDirectory() as folder, closing(Companion(Path(folder))) as companion:
        page = page_of(companion)

        def show():
            companion.evening.open_game(companion.evening.shelf.new_game(entries))
            eventually(lambda: not page.state()["planning"], 600)
            for fighter in companion.evening.game.zombies[0], companion.evening.game.heroes[0]:
                assert page.get(f"/api/models/{fighter.id}").status_code == 200

        return seconds(show)


def _entries_for(table):
    pieces = [Piece(kind="building", **vars(piece)) for piece in table.terrain]
    layout = Layout(width=table.width, depth=table.depth, pieces=pieces)
    fighters = (
        Fighter(m.id, m.id, m.side, m.pose, m.pose, Player() if m.side is Side.HERO else None)
        for m in table.models
    )
    joining = Entry(kind="decision", time_s=0, events=[Entered(fighter=fighter) for fighter in fighters])
    return [*opening_entries([LayOut(layout=layout)]), joining]


def measured(case, *size):
    taken = case(*size)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return taken, peak / (2**20 if sys.platform == "darwin" else 2**10)


CASES = [
    # models, pieces, the table's side, heroes
    (orders, 60, 30, 48, 30),
    (game, 300, 100, 120, 20),
    (game, 300, 100, 120, 150),
    (orders, 500, 125, 120, 250),
    (orders, 2000, 500, 240, 1000),
]

if __name__ == "__main__":
    first = None
    for case, models, pieces, side, heroes in CASES:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            taken, megabytes = pool.apply(measured, (case, models, pieces, side, heroes))
        first = first or (taken, megabytes)
        print(
            f"{case.__name__}: {models} models, {heroes} of them heroes, among {pieces} pieces: "
            f"{taken:.1f} s ({taken / first[0]:.0f} times the first), "
            f"{megabytes:.0f} MB ({megabytes / first[1]:.1f} times)",
            flush=True,
        )
