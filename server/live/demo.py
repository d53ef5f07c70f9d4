"""The demo's players: they decide as the bots do, and move the simulated figures by hand."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from rules.bots import play_phase
from rules.commands import Command
from rules.commands.movement import Place
from rules.commands.phases import Advance
from rules.commands.setup import Enlist, LayOut
from rules.game.contact import ghost_of, stood_off
from rules.game.fighter import Fighter, is_near, side_of
from rules.game.landing import has_landed, needs_a_hand, touches_an_enemy
from rules.game.state import Game, Phase
from rules.play.play import Refusal
from rules.table import Pose, Side
from server.errors import Problem
from server.graveyard import graveyard, party
from server.live.demo_projector import DemoProjector
from server.live.evening import Evening
from server.live.rough_hands import roughly
from vision.kit.codes import BY_ID
from vision.simulated import OPENING, Figure, Move, SimulatedCamera

FIRST_LOOK_S = 12.0
"""How long a visitor gets to look at the opening before it moves."""
_BEAT_S = 0.2
_READING_S = 2.5
"""For a visitor to read a phase's panel."""
_SETTLING_S = 1.2
"""For the camera to read figures that have just been put down."""
_APPLAUSE_S = 20.0


class Interrupted(Exception):
    """The visitor has taken over, or the demo is closing."""


class Demo:
    def __init__(self, evening: Evening) -> None:
        self._evening, self.playing = evening, True
        self._visited, self._closed = threading.Event(), threading.Event()
        if not evening.game.round or evening.game.ending:
            self._set_the_table()
        self._game_name = evening.host.name
        self._camera = SimulatedCamera(self._figures())
        self.projector: DemoProjector | None = None
        self._switching = threading.Lock()
        evening.watch(self._camera, None, "demo")
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        self._thread.start()

    def visit(self) -> None:
        self._visited.set()

    def switch_projector(self, *, on: bool) -> None:
        with self._switching:
            if on and not self.projector and not self._closed.is_set():
                self.projector = DemoProjector(self._evening, self._camera)
            elif self.projector and not on:
                self.projector.close()
                self.projector = None

    def close(self) -> None:
        self._closed.set()
        self.switch_projector(on=False)
        self._visited.set()
        self._thread.join(1)

    def _run(self) -> None:
        with suppress(Interrupted, Refusal, Problem):
            self._open()
            self._visited.wait()
            self._wait(FIRST_LOOK_S)
        while not self._closed.wait(_BEAT_S):
            with suppress(Interrupted, Refusal, Problem):
                self._tidy()
                if self.playing:
                    self._play()

    def _open(self) -> None:
        """Begins the game as soon as the camera has found the horde."""
        while self._evening.game.phase is Phase.SETUP and not self._evening.game.zombies:
            if self._closed.wait(_BEAT_S / 4):
                return
        if self._evening.game.phase is Phase.SETUP:
            self._evening.host.command(Advance())

    def _set_the_table(self) -> None:
        players = party(sum(side_of(figure.marker) is Side.HERO for figure in OPENING))
        self._evening.start_game([LayOut(layout=graveyard()), *(Enlist(player=player) for player in players)])

    def _figures(self) -> tuple[Figure, ...]:
        game = self._evening.game
        return OPENING if game.phase is Phase.SETUP else tuple(_figure(game, f) for f in _with_paper(game))

    def _play(self) -> None:
        if self._evening.game.ending:
            self._wait(_APPLAUSE_S)
            self._camera.rearrange(OPENING)
            self._wait(_READING_S)
            self._set_the_table()
            return
        placed: dict[str, Pose] = {}
        for command in play_phase(lambda: _as_if(self._evening.game, placed)):
            if isinstance(command, Place):
                placed[command.id] = command.at.on(self._evening.game.layout)
            else:
                self._act(command, placed)

    def _act(self, command: Command, placed: dict[str, Pose]) -> None:
        """Gives a command. Figures are moved first, since moves reach the game only through the camera."""
        if isinstance(command, Advance):
            fighters = self._evening.game.fighters
            self._carry(
                [Move(fighters[model].marker, (pose.at,), pose.facing) for model, pose in placed.items()]
            )
            self._tidy()
        self._wait(_READING_S if isinstance(command, Advance) else _READING_S / 3)
        self._evening.host.command(command)

    def _tidy(self) -> None:
        """Makes the table match the game: the horde's orders, the fallen, and whatever the visitor did."""
        game = self._evening.game
        standing = {figure.marker: figure for figure in self._camera.figures}
        if self._game_name != self._evening.host.name:
            self._game_name = self._evening.host.name
            self._camera.rearrange(self._figures())
            self._carry([], settle=True)
        elif standing.keys() != {fighter.marker for fighter in _with_paper(game)}:
            self._camera.rearrange(standing.get(f.marker) or _figure(game, f) for f in _with_paper(game))
        else:
            self._carry(list(_moves(game, standing, Random())))

    def _carry(self, moves: list[Move], *, settle: bool = False) -> None:
        self._camera.carry(
            [move for move in moves if move.marker in {f.marker for f in self._camera.figures}]
        )
        if moves or settle:
            while self._camera.busy and not self._closed.wait(_BEAT_S):
                pass
            self._closed.wait(_SETTLING_S)

    def _wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self.playing and not self._closed.is_set():
            if time.monotonic() >= until:
                return
            self._closed.wait(min(seconds, _BEAT_S))
        raise Interrupted


def _with_paper(game: Game) -> list[Fighter]:
    """The models whose markers are in the kit."""
    return [fighter for fighter in game.in_play if fighter.marker in BY_ID]


def _as_if(game: Game, placed: dict[str, Pose]) -> Game:
    """The game as it will be once the camera has seen these models placed."""
    moved = {f.id: replace(f, pose=placed[f.id]) for f in game.in_play if f.id in placed}
    return replace(game, fighters={**game.fighters, **moved})


def _figure(game: Game, fighter: Fighter) -> Figure:
    pose = _place_of(game, fighter)
    return Figure(fighter.marker, pose.x, pose.y, pose.facing)


def _place_of(game: Game, fighter: Fighter) -> Pose:
    charged = fighter.side is Side.ZOMBIE and game.enemies_of(fighter.id)
    return stood_off(fighter.pose) if charged else fighter.pose


def _moves(game: Game, standing: dict[str, Figure], chance: Random) -> Iterator[Move]:
    """What hands must carry. The horde is put down roughly, and a model that is near enough is left alone."""
    places = {marker: Pose(figure.x, figure.y, figure.facing) for marker, figure in standing.items()}
    for fighter in _with_paper(game):
        order = game.pending_for(fighter.id) if game.phase is Phase.HORDE_MOVE else None
        place = places.pop(fighter.marker)
        if order and needs_a_hand(game, order):
            if not has_landed(game, order, place):
                place = roughly(ghost_of(order), chance, [other.at for other in places.values()])
                yield Move(fighter.marker, (*order.path[1:-1], place.at), place.facing)
        elif not _is_in_place(game, fighter, place):
            place = _place_of(game, fighter)
            yield Move(fighter.marker, (place.at,), place.facing)
        places[fighter.marker] = place


def _is_in_place(game: Game, fighter: Fighter, place: Pose) -> bool:
    if game.enemies_of(fighter.id):
        return touches_an_enemy(game, fighter, place.at)
    return is_near(place, fighter.pose)
