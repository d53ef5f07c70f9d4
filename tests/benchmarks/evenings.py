"""Over a thousand simulated games, as a test of the rules and for the table of suggested hordes.

With `--ready`, of the ready evenings.
"""

import math
import multiprocessing
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

from rules.game.scenario import READY, EveningName
from rules.game.state import Game, Phase
from rules.horde.manoeuvres import spots_within
from rules.orders import Action, Hindrance, NoCharge
from server.graveyard import graveyard, party
from server.live.forecast import point, suggestions
from server.simulation import Trial, play_out, shares
from tests.benchmarks import ROUNDS
from tests.tables import overlap

PARTIES, ZOMBIES_EACH, GAMES = (4, 6, 8, 10), (1, 1.5, 2, 2.5, 3, 4), 50
PLAYERS, GAMES_AN_EVENING = 10, 500
HEMMED_IN = "was hemmed in twice"
QUEUE_IN = 4
"""A zombie this near its prey is waiting for a place in the fight."""


class Inspector:
    def __init__(self):
        self.faults, self._idle, self._round = Counter(), set(), 0

    def __call__(self, game):
        if game.phase is Phase.HORDE_MOVE and game.round != self._round:
            idle = {order.id for order in game.orders if idles(order)}
            for zombie in idle & self._idle:
                self.faults["idled twice with room to go" if has_room(game, zombie) else HEMMED_IN] += 1
            self._idle, self._round = idle, game.round
        elif not game.orders:
            self.faults.update(
                "bases overlapped" for pair in combinations(game.table.models, 2) if overlap(*pair) > 0.03
            )


def idles(order):
    hunts = order.action in (Action.ADVANCE, Action.FOLLOW_NOISE) and order.hindrance is not Hindrance.NO_WAY
    queues = order.no_charge is NoCharge.NO_FREE_FACE or (order.distance or 0) < QUEUE_IN
    return hunts and not queues and order.length < 0.1


def has_room(game, zombie):
    """Whether, when its turn came, a straight walk led to a legal spot that is clearly nearer its prey."""
    models = {model.id: model for model in game.table.models}
    for order in game.orders:
        if order.id == zombie:
            break
        models[order.id] = replace(models[order.id], pose=order.end)
    table, prey = replace(game.table, models=tuple(models.values())), models[order.target].pose.at
    spots = (spot for length in (1, 2, 3, 4) for spot in spots_within(table, models[zombie], length))
    return any(math.dist(spot, prey) < math.dist(order.path[0], prey) - 1 for spot in spots)


def inspect(trial):
    inspector = Inspector()
    verdict = play_out(trial, inspector)
    if inspector.faults.keys() - {HEMMED_IN}:
        print(f"{len(trial.players)} heroes, seed {trial.seed}: {dict(inspector.faults)}", flush=True)
    return verdict, inspector.faults


def play(pool, trials, games_with):
    results = pool.map(inspect, trials, chunksize=5)
    games_with.update(["ended"] * len(results) + [fault for _, faults in results for fault in faults])
    return [verdict for verdict, _ in results]


def sizes_of_horde(pool, games_with):
    for heroes in PARTIES:
        points = []
        for zombies in (round(heroes * each) for each in ZOMBIES_EACH):
            trials = [
                Trial(Game(graveyard()), tuple(party(heroes)), zombies, ROUNDS, f"{zombies}/{n}")
                for n in range(GAMES)
            ]
            points.append(point(play(pool, trials, games_with)))
        print(f"{heroes} heroes: {suggestions(points)}; at 4 each: {points[-1]['chance'][0]:.0%}", flush=True)


def ready_evenings(pool, games_with):
    for name, evening in READY.items():
        table = Game(graveyard(), scenario=evening.scenario(PLAYERS))
        count = GAMES_AN_EVENING if name is not EveningName.SHEET else GAMES_AN_EVENING // 5
        trials = [
            Trial(table, tuple(party(PLAYERS)), evening.horde(PLAYERS), ROUNDS, f"{name}/{n}")
            for n in range(count)
        ]
        print(f"{name}: {shares(play(pool, trials, games_with))}", flush=True)


if __name__ == "__main__":
    games_with = Counter()
    with multiprocessing.get_context("spawn").Pool() as pool:
        (ready_evenings if "--ready" in sys.argv else sizes_of_horde)(pool, games_with)
    print(f"games: {dict(games_with)}")
