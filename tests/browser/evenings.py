"""Tables for the browser's tests, set up through the server's own commands."""

import json
import math

from rules.commands.setup import ChangeOptions
from rules.game.options import Options
from server.files.exports import export_game
from tests.match import Match

PLAYERS = {
    "Bartłomiej": {"missile": "bow"},
    "Małgorzata": {"initiative": 5, "attacks": 2, "armour": "heavy armour", "shield": True},
    "Iza": {"wounds": 2},
    "Grzegorz B.": {"weapon": "halberd", "rules": ["frenzy"]},
    "Aleksandra": {"armour": "light armour", "shield": True},
    "Przemysław": {"weapon": "great weapon"},
    "Kasia": {"rules": ["hatred"]},
    "Wojciech": {"missile": "handgun"},
    "Zuzanna": {"missile": "repeater crossbow"},
    "Olo": {"missile": "bow"},
    "Agnieszka": {},
}


def eight_fights(server):
    """Eleven heroes in a ring, nine of them in fights, with more zombies coming. H1 and H2 share Z1."""
    for number, (name, profile) in enumerate(PLAYERS.items(), 1):
        server.do("enlist", player={"name": name, "profile": profile, "brought_zombie": number == 11})
        at = _in_a_ring(number, 10)
        server.do("move_to", id=f"H{number}", x=at["x"], y=at["y"])
        server.do("face", id=f"H{number}", facing=at["facing"])
    for number in range(1, 11):
        server.do("add_zombie", at=_in_a_ring(number, 13 if number <= 9 else 19, facing_in=True))
    for number in range(1, 31):
        server.do("add_zombie", at=_in_a_ring(number * 0.36, 22, facing_in=True))
    for hero, zombie in [
        (1, 1),
        (2, 1),
        (1, 2),
        *((number, number) for number in range(3, 10)),
        (3, 11),
        (3, 12),
    ]:
        server.do("set_fight", hero=f"H{hero}", zombie=f"Z{zombie}", engaged=True)
    server.do("face", id="H4", facing=0)


def just_the_horde_with_questions(server):
    """Ten against forty, filmed. Z1 has been lifted out of its fight, Z2 pocketed, and Z3 tipped."""
    match = Match(fear=False).do(ChangeOptions(options=Options(just_the_horde=True)))
    for number, name in enumerate(list(PLAYERS)[:10], 1):
        match.hero(**_in_a_ring(number, 6), name_of_player=name)
    match.zombie(**_in_a_ring(1, 7.8, facing_in=True))
    for number in range(1, 40):
        match.zombie(**_in_a_ring(number * 0.28, 22 if number % 2 else 18, facing_in=True))
    match.film().advance().fight("H1", "Z1").wait(12, bare=["Z1", "Z2"], covered=["Z3"])
    name = server.ask("games/import", json.loads(export_game(match.entries)))["name"]
    server.ask(f"games/{name}/open", {})


def _in_a_ring(place, radius, facing_in=False):
    facing = 360 / len(PLAYERS) * place
    east, north = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    return {"x": 24 + radius * east, "y": 24 + radius * north, "facing": facing + 180 * facing_in}
