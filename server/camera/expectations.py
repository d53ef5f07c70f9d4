"""What the game can tell the pipeline: where markers stand, where they were sent, and the terrain."""

from collections.abc import Iterator, Sequence

from rules.game.clues import Weight
from rules.game.contact import ghost_of, stood_off
from rules.game.fighter import MarkerId
from rules.game.landing import is_at_its_place
from rules.game.layout import Kind, Piece
from rules.game.state import Game, Phase
from rules.orders import Order
from rules.table import Pose
from server.camera.mapping import TableMapping
from vision.tracking.observation import Belief, Expectation, Expected, ExpectedPiece

_USUAL_HEIGHTS_IN = {Kind.BUILDING: 3, Kind.HIGH_WALL: 1.5, Kind.LOW_WALL: 0.7, Kind.FENCE: 0.7, Kind.WOOD: 1}
"""Of most of what a camera sees of such a piece. Nobody measures a roof."""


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
        terrain=tuple(expected_piece(piece, _belief(game, key)) for key, piece in game.pieces.items()),
        is_set_up=game.phase is Phase.SETUP,
    )


def _belief(game: Game, key: str) -> Belief:
    clue = game.piece_clues.get(key)
    if clue is None or clue.weight is Weight.USED:
        return Belief.IN_PLACE
    return Belief.IN_DOUBT if clue.is_open and game.phase is not Phase.SETUP else Belief.VOUCHED_FOR


def expected_piece(piece: Piece, belief: Belief = Belief.IN_PLACE) -> ExpectedPiece:
    height = piece.height or _USUAL_HEIGHTS_IN.get(piece.kind, 0)
    return ExpectedPiece(piece.polygon, height, piece.kind in (Kind.HILL, Kind.WOOD, Kind.POND), belief)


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
