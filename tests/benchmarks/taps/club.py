"""A club's table under the simulated camera: ten heroes, forty zombies, rough hands and real dice."""

import math
from dataclasses import replace
from random import Random

from rules.commands import decide
from rules.commands.phases import RollFor
from rules.commands.setup import Enlist, LayOut
from rules.game.contact import ghost_of
from rules.game.deployment import hero_spot, zombie_spots
from rules.game.history import fold
from rules.game.landing import needs_a_hand, where_it_belongs
from rules.game.options import Options
from rules.game.reckoning import Reckoning
from rules.horde.manoeuvres import step_clear
from rules.table import Model, Side, Table
from server.dice import program_dice
from server.graveyard import graveyard, party
from server.live.rough_hands import roughly
from server.web.app import create_app
from server.web.listener import Listener
from tests.evening import Evening, Room
from tests.running import Client, eventually
from vision.simulated import Figure

HEROES, ZOMBIES = 10, 40
NAMES = "Bartek", "Małgorzata", "Iza", "Grzegorz", "Ola", "Przemek", "Kasia", "Wojtek", "Zuza", "Olo"


def opening(chance, heroes=HEROES, zombies=ZOMBIES):
    layout, off_the_cards = graveyard(), chance.uniform(0.4, 0.6)
    spots = {f"H{n + 1}": hero_spot(layout, n) for n in range(heroes)}
    spots |= {f"Z{n + 1}": spot for n, spot in enumerate(zombie_spots(layout, zombies, off_the_cards))}
    table = Table(terrain=tuple(piece.terrain for piece in layout.pieces))
    for marker, spot in spots.items():
        model = Model(marker, Side.ZOMBIE, spot)
        table = replace(table, models=(*table.models, replace(model, pose=step_clear(table, model))))
    return [Figure(model.id, model.pose.x, model.pose.y, model.pose.facing) for model in table.models]


def bring_into_view(evening, chance):
    """Somebody shifts each figure that stands behind a roof or under a tree."""
    room = evening.room

    def is_read(marker):
        return evening.models.get(marker, {}).get("seen")

    for marker in [marker for marker in sorted(room.figures) if not is_read(marker)]:
        for spot in zombie_spots(graveyard(), 30, chance.random()):
            if all(math.dist(spot.at, (each.x, each.y)) > 2.2 for each in room.camera.figures):
                room.put(marker, spot.x, spot.y, spot.facing)
                evening.wait(1)
                if is_read(marker):
                    break
        else:
            raise AssertionError(f"{marker} is never read")


class Club:
    def __init__(self, folder, seed, just_the_horde):
        self.chance = Random(seed)
        self.dice = program_dice(self.chance)
        self.evening = Evening(folder, Room(opening(self.chance), seed))
        players = (
            player.model_copy(update={"name": name})
            for player, name in zip(party(HEROES), NAMES, strict=True)
        )
        self.evening.companion.evening.start_game(
            [LayOut(layout=graveyard()), *(Enlist(player=player) for player in players)]
        )
        way = {"just_the_horde": just_the_horde}
        assert self.evening.page.do("change_options", options=way).status_code == 200
        self.listener = Listener("127.0.0.1", 0)
        self.app = create_app(self.evening.companion, "127.0.0.1", self.listener.port)
        self.listener.serve(self.app, 5)
        self.url = self.listener.url
        self.evening.wait(1.5)
        bring_into_view(self.evening, self.chance)
        self.to_move = self.ticked_off = 0

    def close(self):
        self.app.extensions["sharing"].share(None)
        self.listener.close()
        self.evening.close()

    @property
    def game(self):
        return self.evening.companion.evening.game

    def state(self):
        return eventually(lambda: not (state := Client(self.url).state())["planning"] and state)

    def rolled(self, command, game=None):
        """The game as it would be, had the program rolled what the players just did."""
        game = game or self.game
        return fold(game, decide(game, command, self.dice, 0))

    def outcomes(self, phase, game):
        """What the players' dice come to in a phase of the whole game."""
        game = replace(game, phase=phase, options=Options(), tally={}, rolls=())
        return Reckoning(self.rolled(RollFor(), game)).outcomes

    def put(self, fighter, goal):
        room = self.evening.room
        others = [(figure.x, figure.y) for figure in room.camera.figures if figure.marker != fighter.marker]
        pose = roughly(goal, self.chance, others)
        room.put(fighter.marker, pose.x, pose.y, pose.facing)

    def move_the_horde(self):
        game = self.game
        orders = [order for order in game.pending if needs_a_hand(game, order)]
        for order in orders:
            self.put(game.fighters[order.id], ghost_of(order))
        self.look()
        self.to_move += len(orders)
        self.ticked_off += sum(order.id in self.game.carried_out for order in orders)

    def tidy(self):
        """Players take the destroyed away, and follow the page's hints."""
        game, room = self.game, self.evening.room
        gone = room.figures.keys() - {fighter.marker for fighter in game.in_play}
        for marker in gone:
            room.lift(marker)
        goals = [(fighter, goal) for fighter in game.in_play if (goal := where_it_belongs(game, fighter))]
        for fighter, goal in goals:
            self.put(fighter, goal)
        if gone or goals:
            self.look()

    def look(self):
        self.evening.wait(1)
