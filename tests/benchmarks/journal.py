"""Opening a long game, and taking a step back in it."""

import random
import tempfile
from contextlib import closing
from pathlib import Path

from rules.bots import play_phase
from rules.commands import decide
from rules.commands.overrides import Restore
from rules.commands.setup import DeployHorde, Enlist
from rules.game.history import Entry
from rules.table import Side
from server.dice import program_dice
from server.files.journal import Journal
from server.graveyard import graveyard, party
from server.live.host import Host
from tests.benchmarks import seconds
from tests.match import Match

EVENTS = 20_000


def long_game():
    """Ten heroes against forty zombies. The fallen are brought back, so that it goes on."""
    match, dice = Match(*graveyard().pieces), program_dice(random.Random(0))

    def do(command):
        match.add(Entry(kind="decision", time_s=0, events=decide(match.game, command, dice, 0)))

    for command in *(Enlist(player=player) for player in party(10)), DeployHorde(count=40):
        do(command)
    while sum(len(entry.events) for entry in match.entries) < EVENTS:
        for command in play_phase(lambda: match.game):
            do(command)
        for lost in [
            f for f in match.game.fighters.values() if f.removed or (f.player and f.side is Side.ZOMBIE)
        ]:
            do(Restore(id=lost.id, side=Side.HERO if lost.player else Side.ZOMBIE))
    return match


def read_rows(path):
    with closing(Journal(path)) as journal:
        journal.entries()


if __name__ == "__main__":
    match = long_game()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.game"
        with closing(Journal(path, create=True)) as journal:
            journal.append(0, match.entries)
        reading = seconds(lambda: read_rows(path), 5)
        opening = seconds(lambda: Host("long", Journal(path), lambda: 0).close(), 5)
        with closing(Host("long", Journal(path), lambda: 0)) as host:
            undoing = seconds(host.undo, 50)
        print(f"{EVENTS} events, {match.game.round} rounds, {path.stat().st_size / 2**20:.1f} MB")
    print(f"opening: {opening:.2f} s, {opening / reading:.1f} times only reading its entries")
    print(f"undo, saved: {1000 * undoing:.1f} ms")
