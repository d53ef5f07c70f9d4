"""The demo's players: they decide as the bots do, and move the simulated figures by hand."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.bots import play_phase
from rules.commands import Command
from rules.commands.movement import Place
from rules.commands.phases import Advance
from rules.commands.setup import Enlist, LayOut
from rules.game.fighter import Fighter, is_near
from rules.game.state import Game, Phase
from rules.geometry import ahead
from rules.play.horde import IN_CONTACT_IN
from rules.play.play import Refusal
from rules.play.roster import side_of
from rules.table import Point, Pose, Side
from server.errors import Problem
from server.graveyard import graveyard, party
from server.live.evening import Evening
from vision.kit.codes import BY_ID
from vision.simulated import OPENING, Figure, Move, SimulatedCamera

FIRST_LOOK_S = 12.0
"""How long a visitor gets to look at the opening before it moves."""
_BEAT_S, _READING_S, _SETTLING_S, _APPLAUSE_S = 0.2, 2.5, 1.2, 20.0
_STAND_OFF_IN = 0.6
"""A charger is set down a little short of flush, as people do, so that both markers show."""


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
        evening.watch(self._camera, None, "demo")
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        self._thread.start()

    def visit(self) -> None:
        self._visited.set()

    def close(self) -> None:
        self._closed.set()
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
        """The game begins as soon as the camera has found the horde."""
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
        """Moves reach the game only through the camera."""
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
        game, standing = self._evening.game, {figure.marker: figure for figure in self._camera.figures}
        if self._game_name != self._evening.host.name:
            self._game_name = self._evening.host.name
            self._camera.rearrange(self._figures())
            self._carry([], settle=True)
        elif standing.keys() != {fighter.marker for fighter in _with_paper(game)}:
            self._camera.rearrange(standing.get(f.marker) or _figure(game, f) for f in _with_paper(game))
        else:
            self._carry(list(_moves(game, standing)))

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
    return [fighter for fighter in game.in_play if fighter.marker in BY_ID]


def _as_if(game: Game, placed: dict[str, Pose]) -> Game:
    moved = {f.id: replace(f, pose=placed[f.id]) for f in game.in_play if f.id in placed}
    return replace(game, fighters={**game.fighters, **moved})


def _figure(game: Game, fighter: Fighter) -> Figure:
    pose = fighter.pose
    charged = fighter.side is Side.ZOMBIE and bool(game.enemies_of(fighter.id))
    return Figure(fighter.marker, *(_stood_off(pose) if charged else pose.at), pose.facing)


def _stood_off(pose: Pose) -> Point:
    return ahead(pose.at, pose.facing, -_STAND_OFF_IN)


def _moves(game: Game, standing: dict[str, Figure]) -> Iterator[Move]:
    orders = {order.id: order for order in game.pending if game.phase is Phase.HORDE_MOVE}
    for fighter in _with_paper(game):
        order, figure = orders.get(fighter.id), standing[fighter.marker]
        goal, in_contact = (
            order.end if order else fighter.pose,
            order.reached if order else game.enemies_of(fighter.id),
        )
        if not is_near(
            Pose(figure.x, figure.y, figure.facing), goal, IN_CONTACT_IN - 0.5 if in_contact else 0.3
        ):
            by_way_of = order.path[1:-1] if order else ()
            yield Move(fighter.marker, (*by_way_of, _stood_off(goal) if in_contact else goal.at), goal.facing)
