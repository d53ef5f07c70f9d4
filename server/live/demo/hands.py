"""The demo's hands, which make the simulated table show a game."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from rules.game.contact import ghost_of, stood_off
from rules.game.fighter import BUMP_IN, Fighter, MarkerId, is_near
from rules.game.landing import awaits_dice, has_landed, needs_a_hand, touches_an_enemy
from rules.game.state import Game, Phase
from rules.orders import Order
from rules.table import Pose, Side
from server.live.rough_hands import NO_ROOM_IN, roughly
from vision.kit.codes import BY_ID
from vision.simulated import OPENING, Figure, Move, SimulatedCamera

Script = Iterator[float]
"""Something that takes time. It yields the seconds to let pass before it goes on."""
BEAT_S = 0.25
_SETTLING_S = 1.5
"""For the camera to read figures that have just been put down."""


def pause(seconds: float) -> Script:
    return (BEAT_S for _ in range(round(seconds / BEAT_S)))


def figures_for(game: Game) -> tuple[Figure, ...]:
    if game.phase is Phase.SETUP:
        return OPENING
    return tuple(_figure(game, fighter) for fighter in _with_paper(game).values())


class Hands:
    def __init__(self, camera: SimulatedCamera, chance: Random) -> None:
        self._camera, self._chance = camera, chance

    @property
    def figures(self) -> dict[MarkerId, Figure]:
        return {figure.marker: figure for figure in self._camera.figures}

    def lay_out(self, figures: Iterable[Figure]) -> Script:
        self._camera.rearrange(figures)
        yield _SETTLING_S

    def finish(self) -> Script:
        """Lets the moves under way end, and the camera read them."""
        if self._camera.busy:
            while self._camera.busy:
                yield BEAT_S
            yield _SETTLING_S

    def show(self, game: Game, *, but: Collection[MarkerId] = ()) -> Script:
        """Carries, tips, stands, pockets and adds figures, until the table shows the game."""
        fighters, figures = _with_paper(game), self.figures
        moves = (_move(game, fighters.get(m), figure) for m, figure in figures.items() if m not in but)
        self._camera.carry([move for move in moves if move])
        yield from self.finish()
        if missing := fighters.keys() - figures.keys() - set(but):
            for marker in missing:
                # A turned hero's stand-in is put where that hero stood, on the marker that it is named after.
                figure = figures.get(fighters[marker].id) or _figure(game, fighters[marker])
                self._camera.place(replace(figure, marker=marker, down=fighters[marker].down))
            yield _SETTLING_S

    def carry_out(self, game: Game, orders: Iterable[Order]) -> Script:
        """Puts zombies roughly on their ghosts. One that is near enough, or has yet to roll, is left."""
        figures = self.figures
        places = {marker: pose_of(figure) for marker, figure in figures.items()}
        standing = {marker for marker, figure in figures.items() if not figure.down}
        moves = []
        for order in orders:
            marker = game.fighters[order.id].marker
            is_due = marker in standing and needs_a_hand(game, order) and not awaits_dice(order)
            if is_due and not has_landed(game, order, places[marker]):
                del places[marker]
                place = places[marker] = self._landing(game, order, places)
                moves.append(Move(marker, (*order.path[1:-1], place.at), place.facing))
        self._camera.carry(moves)
        yield from self.finish()

    def _landing(self, game: Game, order: Order, places: Mapping[MarkerId, Pose]) -> Pose:
        """Where a zombie is put down. A charger is pushed up against its prey, wherever that really is."""
        ghost, others = ghost_of(order), [place.at for place in places.values()]
        if order.reached:
            prey = game.fighters[str(order.target)]
            stands = places.get(prey.marker, prey.pose)
            berth = Pose(ghost.x + stands.x - prey.pose.x, ghost.y + stands.y - prey.pose.y, ghost.facing)
            if all(math.dist(berth.at, other) >= NO_ROOM_IN for other in others):
                return berth
        return roughly(ghost, self._chance, others)


def pose_of(figure: Figure) -> Pose:
    return Pose(figure.x, figure.y, figure.facing)


def _with_paper(game: Game) -> dict[MarkerId, Fighter]:
    """The models whose markers are in the kit."""
    return {fighter.marker: fighter for fighter in game.in_play if fighter.marker in BY_ID}


def _figure(game: Game, fighter: Fighter) -> Figure:
    charged = fighter.side is Side.ZOMBIE and game.enemies_of(fighter.id)
    pose = stood_off(fighter.pose) if charged else fighter.pose
    return Figure(fighter.marker, pose.x, pose.y, pose.facing, fighter.down)


def _move(game: Game, fighter: Fighter | None, figure: Figure) -> Move | None:
    if fighter is None:
        return Move(figure.marker, (), figure.facing, pocketed=True)
    if not _is_in_place(game, fighter, pose_of(figure)):
        place = stood_off(fighter.pose) if game.enemies_of(fighter.id) else fighter.pose
        return Move(figure.marker, (place.at,), place.facing, fighter.down)
    return Move(figure.marker, (), figure.facing, fighter.down) if figure.down != fighter.down else None


def _is_in_place(game: Game, fighter: Fighter, place: Pose) -> bool:
    if game.enemies_of(fighter.id):
        return touches_an_enemy(game, fighter, place.at)
    # A charger whose fight has ended is left where it stood off, and so is one that charged a charger.
    return is_near(place, fighter.pose, 2 * BUMP_IN if fighter.side is Side.ZOMBIE else BUMP_IN)
