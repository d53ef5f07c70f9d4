"""What the game can tell the pipeline: where markers stand, and where they were sent."""

from collections.abc import Iterator, Sequence

from rules.game.contact import ghost_of, stood_off
from rules.game.fighter import MarkerId
from rules.game.landing import is_at_its_place
from rules.game.state import Game, Phase
from rules.orders import Order
from rules.table import Pose
from server.camera.mapping import TableMapping
from vision.tracking.observation import Expectation, Expected


def expectations(game: Game, orders: Sequence[Order], name: str, mapping: TableMapping | None) -> Expected:
    """`orders` are those that the zombies may be about to carry out, frozen or not."""

    def flat(marker: MarkerId, pose: Pose) -> Expectation:
        raised = mapping.raised(pose) if mapping else pose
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
            yield game.fighters[order.id].marker, ghost_of(order)
    for fighter in game.in_play:
        # A hero's charge is told to the game before the model is moved, or after.
        # Once it has been read there, a harder look would read it lying on its side, too.
        lies = game.sightings.get(fighter.marker)
        if game.enemies_of(fighter.id) and not (lies and is_at_its_place(game, fighter, lies.at)):
            yield fighter.marker, stood_off(fighter.pose)
