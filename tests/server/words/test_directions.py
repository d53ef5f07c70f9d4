"""Somebody with a ruler, who has only the words and the models, puts each zombie on its ghost."""

import math
import re

import pytest

from rules.game.contact import COLLARS_TOUCH_IN, ghost_of
from rules.game.state import Game, Phase
from rules.geometry import ahead, bearing, turn
from rules.orders import NO_DIE, Action, Hindrance, Order
from rules.table import Pose
from server.graveyard import graveyard, party
from server.simulation import Trial, play_out
from server.views.state import game_json
from server.words.directions import instruction
from server.words.language import speaking
from tests.browser.evenings import PLAYERS

LEGS = {"toward": 0, "straight on": 0, "right": 90, "away from": 180, "back": 180, "left": 270}
FACES = {"front": 0, "right flank": 90, "rear": 180, "left flank": 270}
CENTRE = 24, 24


def follow(words, zombie, heroes):
    """Where it ends up, by the manual's "Reading the table"."""
    prey = next((pose for name, pose in heroes.items() if name in words), None)
    if words.startswith("Charge"):
        face = prey.facing + FACES[words.rpartition(", ")[2]]
        return Pose(*ahead(prey.at, face, COLLARS_TOUCH_IN), face + 180)
    at, line = zombie.at, bearing(zombie.at, prey.at) if prey else zombie.facing
    for length, way in re.findall(rf'([\d.]+)" ({"|".join(LEGS)})', words):
        at = ahead(at, line + LEGS[way], float(length))
    if "the centre" in words:
        return Pose(*at, bearing(at, CENTRE))
    return Pose(*at, bearing(at, prey.at) if prey else line)


def horde_moves(seed):
    """A game of 10 against 40, as it stands each time that the horde is about to be moved."""
    players = [p.model_copy(update={"name": name}) for p, name in zip(party(10), PLAYERS, strict=False)]
    games = []
    play_out(Trial(Game(graveyard()), tuple(players), 40, 6, seed), games.append)
    return [game for game in games if game.phase is Phase.HORDE_MOVE and not game.ending]


def attempts(game):
    """The words of each move, and whether they lead to its ghost."""
    state = game_json(game, (), {}, None, 0)
    poses = {model["id"]: Pose(model["x"], model["y"], model["facing"]) for model in state["models"]}
    heroes = {model["name"]: poses[model["id"]] for model in state["models"] if model["side"] == "hero"}
    for order, sent in zip(game.orders, state["orders"], strict=True):
        if not sent["done"]:
            words, ghost = sent["instruction"], ghost_of(order)
            put = follow(words, poses[order.id], heroes)
            yield words, math.dist(put.at, ghost.at) <= 1.5 and abs(turn(put.facing, ghost.facing)) <= 45


def test_the_words_lead_to_the_ghost_98_times_in_100():
    tried = [attempt for seed in "abcd" for game in horde_moves(seed) for attempt in attempts(game)]
    astray = [words for words, landed in tried if not landed]
    assert len(tried) > 400
    assert len(astray) <= 0.02 * len(tried), astray
    for phrase in *FACES, "Stumble", "toward", "straight on", '" left', '" right':
        assert any(phrase in words for words, _ in tried), phrase


@pytest.mark.parametrize(
    ("action", "end", "fields", "english", "polish"),
    [
        (Action.ADVANCE, (9.7, 13.9), {}, '4" toward Iza', '4" (cel: Iza)'),
        (Action.ADVANCE, (8.4, 13.1), {}, '3" toward Iza, 1.5" left', '3" (cel: Iza) i 1,5" w lewo'),
        (Action.FOLLOW_NOISE, (14, 10), {}, '4" right, facing Iza', '4" w prawo, przodem do: Iza'),
        (Action.FOLLOW_NOISE, (10, 8), {}, '2" away from Iza', '2" do tyłu (cel: Iza)'),
        (Action.ADVANCE, (10.2, 10.4), {}, "Stay, facing Iza", "Stoi, przodem do: Iza"),
        (
            Action.CHARGE,
            (10, 19.2),
            {"needs": 6},
            "Charge Iza, right flank, needs 6+",
            "Szarża: Iza, prawa flanka, potrzeba 6+",
        ),
        (Action.CHARGE, (10, 10), {"needs": 13}, "Charge Iza, needs 13+", "Szarża: Iza, potrzeba 13+"),
        (
            Action.CHARGE,
            (10, 13),
            {"reached": False, "dice": (3, NO_DIE)},
            "Stumble the higher die toward Iza",
            "Tylko wyższa kość (cel: Iza)",
        ),
        (
            Action.SHAMBLE,
            (9, 8),
            {"target": None, "hindrance": Hindrance.TABLE_EDGE},
            '1" back, 2" right, face the centre',
            '1" do tyłu i 2" w prawo, przodem do środka',
        ),
    ],
)
def test_the_words(action, end, fields, english, polish):
    places = {"Z1": Pose(10, 10, 90), "Iza": Pose(10, 20, 90)}
    order = Order("Z1", action, ((10, 10), end), 0, **{"target": "Iza", **fields})
    assert instruction(order, places) == english
    with speaking("pl"):
        assert instruction(order, places) == polish


def test_a_preview_whose_prey_is_gone_still_has_words():
    order = Order("Z1", Action.ADVANCE, ((10, 10), (14, 10)), 90, target="H1")
    assert instruction(order, {}) == '4" toward H1'
