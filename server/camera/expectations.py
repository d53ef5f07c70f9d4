"""What the game can tell the pipeline: where markers stand, and where they were sent."""

from collections.abc import Iterator, Sequence

from rules.game.fighter import MarkerId
from rules.game.state import Game, Phase
from rules.geometry import ahead
from rules.orders import Order
from rules.table import Pose
from server.camera.placing import Placing
from vision.tracking.observation import Expectation, Expected

_STAND_OFFS_IN = 0, 0.3, 0.6, 0.95
"""A charger is put down anywhere from bases flush to collars touching."""


def expectations(game: Game, orders: Sequence[Order], name: str, placing: Placing | None) -> Expected:
    """`orders` are those that the zombies may be about to carry out, frozen or not."""

    def flat(marker: MarkerId, pose: Pose) -> Expectation:
        raised = placing.raised(pose) if placing else pose
        return Expectation(marker, raised.x, raised.y, raised.facing)

    return Expected(
        (game.layout.width, game.layout.depth),
        tuple(flat(*each) for each in _standing(game)),
        tuple(flat(*each) for each in _sent(game, orders)),
        name,
    )


def _standing(game: Game) -> Iterator[tuple[MarkerId, Pose]]:
    for fighter in game.in_play:
        if fighter.marker in game.sightings or game.phase is not Phase.SETUP:
            yield fighter.marker, game.sightings.get(fighter.marker, fighter.pose)


def _sent(game: Game, orders: Sequence[Order]) -> Iterator[tuple[MarkerId, Pose]]:
    for order in (*orders, *game.owed.values()):
        if len(order.path) > 1 and order.id in game.fighters:
            yield from _landings(game.fighters[order.id].marker, order.end, in_contact=order.ends_in_contact)
    for fighter in game.in_play:
        # A hero's charge is told to the game before the model is moved, or after.
        if game.enemies_of(fighter.id):
            yield from _landings(fighter.marker, fighter.pose, in_contact=True)


def _landings(marker: MarkerId, end: Pose, *, in_contact: bool) -> Iterator[tuple[MarkerId, Pose]]:
    for short_in in _STAND_OFFS_IN if in_contact else (0,):
        yield marker, Pose(*ahead(end.at, end.facing, -short_in), end.facing)
