"""Who hears whom, and whether that decides their move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import shapely
from typing_extensions import TypedDict

from rules.game.state import Game
from rules.orders import Action, Order
from rules.table import ModelId, Point, by_number
from server.words.language import N_, listing, say, say_count
from server.words.names import Namer, namer

Effect = Literal["follows", "sees", "sent"]
"""What a zombie that hears a noise goes by: the noise, its eyes, or the game master's word."""

_TITLES: dict[Effect, str] = {
    "follows": N_("The noise decides their move"),
    "sees": N_("They hear, but go for a hero that they see"),
    "sent": N_("They hear, but the game master has sent them"),
}


class NoiseJson(TypedDict):
    hero: ModelId
    zombies: list[ModelId]
    line: str


class HearersJson(TypedDict):
    effect: Effect
    title: str
    noises: list[NoiseJson]
    """Each zombie is listed once, under the nearest hero that it hears."""


class HearingJson(TypedDict):
    outline: list[list[Point]]
    """The edges of all the earshots as one area, and of any holes in it."""
    groups: list[HearersJson]
    """The hearers whose move the noise decides come first."""
    notes: list[str]
    """What comes of the noise of the heroes that no group names."""


def hearing_json(
    game: Game, orders: Sequence[Order], earshots: Mapping[ModelId, Sequence[Point]]
) -> HearingJson:
    name = namer(game)
    hearers = sorted((order for order in orders if order.hears), key=lambda order: by_number(order.id))
    groups: list[HearersJson] = [
        {"effect": effect, "title": say(title), "noises": noises}
        for effect, title in _TITLES.items()
        if (noises := _noises([order for order in hearers if _effect(order) == effect], name))
    ]
    return {
        "outline": _outline(game, earshots.values()),
        "groups": groups,
        "notes": _notes(sorted(earshots, key=by_number), hearers, name),
    }


def _effect(order: Order) -> Effect:
    if order.overruled:
        return "sent"
    return "follows" if order.action is Action.FOLLOW_NOISE else "sees"


def _noises(hearers: Sequence[Order], name: Namer) -> list[NoiseJson]:
    noises: list[NoiseJson] = []
    for hero in sorted({order.hears[0] for order in hearers}, key=by_number):
        zombies = [order.id for order in hearers if order.hears[0] == hero]
        who = {"zombies": listing(map(name, zombies)), "hero": name(hero)}
        line = say_count("{zombies} hears {hero}", "{zombies} hear {hero}", len(zombies), **who)
        noises.append({"hero": hero, "zombies": zombies, "line": line})
    return noises


def _notes(noisy: Sequence[ModelId], hearers: Sequence[Order], name: Namer) -> list[str]:
    nearest = {order.hears[0] for order in hearers}
    heard = {hero for order in hearers for hero in order.hears}
    notes = {
        N_("Heard, but another noise is nearer: {names}"): [h for h in noisy if h in heard - nearest],
        N_("Heard by no zombie that can move: {names}"): [h for h in noisy if h not in heard],
    }
    return [say(note, names=listing(map(name, heroes))) for note, heroes in notes.items() if heroes]


def _outline(game: Game, earshots: Iterable[Sequence[Point]]) -> list[list[Point]]:
    area = shapely.union_all([shapely.Polygon(earshot) for earshot in earshots])
    on_the_table = area.intersection(shapely.box(0, 0, game.layout.width, game.layout.depth))
    return [
        [(round(x, 2), round(y, 2)) for x, y in ring.coords[:-1]]
        for ring in shapely.get_rings(shapely.get_parts(on_the_table))
    ]
