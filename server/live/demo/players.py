"""The demo's players. They move figures and roll their own dice, and the game follows through the camera."""

from collections.abc import Iterable
from itertools import count
from random import Random

from rules.bots import play_phase
from rules.commands import Command
from rules.commands.overrides import SetFate
from rules.commands.phases import Advance
from rules.commands.setup import ChangeOptions, Enlist, LayOut
from rules.following.question import Question, Topic
from rules.game.clues import Sign
from rules.game.fighter import MarkerId, side_of
from rules.game.landing import awaits_dice, is_a_real_move
from rules.game.options import Options
from rules.game.state import Game, Phase
from rules.play import horde
from rules.play.waiting import COVERED_S, LEFT_FOR_GOOD_S
from rules.table import Side
from server.dice import program_dice
from server.graveyard import graveyard, party
from server.live.demo.game_master import news, true_answer, untold_fates
from server.live.demo.hands import BEAT_S, Hands, Script, figures_for, pause
from server.live.demo.own_dice import played_out, rolled
from server.live.evening import Evening
from vision.simulated import OPENING, SimulatedCamera

_READING_S = 2.5
"""The time for a visitor to read a question or a panel."""
_TAP_S = 0.75
_PATIENCE_S = LEFT_FOR_GOOD_S + 4
"""If the horde has stood for so long and the round goes on, the game master ends it."""
_APPLAUSE_S = 20.0
_PLAYERS_TURN = (
    (Phase.HEROES_MOVE,),
    (Phase.INFECTION, Phase.HEROES_STAND, Phase.ZOMBIES_STAND, Phase.SHOOTING, Phase.HEROES_COMBAT),
    (Phase.STEERED_MOVE,),
)
"""The phases that the players play alone. The table shows each group before the next is played."""
_ABOUT_A_FATE = Topic.GONE, Topic.COVERED, Topic.SHOWN, Topic.REPLACED


def opening_commands() -> list[Command]:
    players = party(sum(side_of(figure.marker) is Side.HERO for figure in OPENING))
    return [
        ChangeOptions(options=Options(just_the_horde=True)),
        LayOut(layout=graveyard()),
        *(Enlist(player=player) for player in players),
    ]


class Players:
    """The demo's players. Each script starts from the game as it is, so any may be dropped halfway."""

    def __init__(self, evening: Evening, camera: SimulatedCamera, chance: Random) -> None:
        self._evening, self._hands = evening, Hands(camera, chance)
        self._dice = program_dice(chance)
        self._game_name = evening.host.name
        self._known = evening.game
        """The game as their own dice last left it."""

    @property
    def _game(self) -> Game:
        return self._evening.game

    def begin(self) -> Script:
        """Begins the game as soon as the camera has found the horde."""
        while self._game.phase is Phase.SETUP and not self._game.zombies:
            yield BEAT_S / 4
        if self._game.phase is Phase.SETUP:
            self._evening.host.command(Advance())

    def play(self) -> Script:
        """Plays on until the phase changes, be it by their doing or a visitor's."""
        moment = self._moment()
        for seconds in self._play_the_phase():
            yield seconds
            if self._moment() != moment:
                return

    def stand_by(self) -> Script:
        """Lends a visitor their hands: the table is made to show the game, and the horde's orders."""
        yield from self._tidy()
        if self._game.phase is Phase.HORDE_MOVE:
            yield from self._hands.carry_out(self._game, self._game.pending)

    def _moment(self) -> tuple[object, ...]:
        game = self._game
        return self._evening.host.name, game.round, game.phase, game.ending, game.options.just_the_horde

    def _play_the_phase(self) -> Script:
        yield from self._tidy()
        game = self._game
        if game.ending:
            yield from pause(_APPLAUSE_S)
            yield from self._hands.lay_out(OPENING)
            self._evening.start_game(opening_commands())
        elif game.options.just_the_horde and game.phase is Phase.HEROES_MOVE:
            yield from self._players_turn()
            yield from self._hordes_turn()
        elif game.options.just_the_horde and game.phase is Phase.HORDE_MOVE:
            yield from self._hordes_turn()
        else:
            yield from self._tap_through()

    def _players_turn(self) -> Script:
        yield from pause(_READING_S)
        for phases in _PLAYERS_TURN:
            yield from self._answer()
            before = self._game
            self._known = played_out(before, phases, self._dice)
            yield from self._hands.show(self._known)
            yield from self._tap(news(before, self._known))
            yield from self._await_the_fates(before)
            yield from self._tidy()

    def _await_the_fates(self, before: Game) -> Script:
        """Lets the game find out who has fallen. It is told only of those that lie buried in a crowd."""
        for beats in count():
            yield from self._answer()
            untold = untold_fates(before, self._known, self._game)
            waits_s = (COVERED_S if isinstance(each, SetFate) else LEFT_FOR_GOOD_S for each in untold)
            if beats * BEAT_S >= max(waits_s, default=0):
                break
            yield BEAT_S
        yield from self._tap(untold_fates(before, self._known, self._game))

    def _hordes_turn(self) -> Script:
        """Moves the horde as the page says. They roll every other charge, and leave the program the rest."""
        game = self._game
        orders = game.pending if game.phase is Phase.HORDE_MOVE else horde.preview(game)
        movers = [order for order in orders if is_a_real_move(game, order)]
        if game.phase is Phase.HEROES_MOVE:
            # It takes two zombies that set off to show that the horde's turn is on.
            charges = [order for order in movers if awaits_dice(order)]
            own = charges[::2] if len(movers) > 3 else charges
            moves = (rolled(game, order, self._dice) if order in own else order for order in orders)
            yield from self._hands.carry_out(game, moves)
        has_nothing_to_show = not (movers or game.carried_out)
        for _ in pause(_READING_S if has_nothing_to_show else _PATIENCE_S):
            if self._game.phase is Phase.HORDE_MOVE:
                yield from self._hands.carry_out(self._game, self._game.pending)
            yield from self._answer()
            yield BEAT_S
        self._evening.host.command(Advance())

    def _tap_through(self) -> Script:
        """Plays a phase of the whole game on the page, as the simulator's bots do."""
        for command in play_phase(lambda: self._game):
            yield from pause(_READING_S if isinstance(command, Advance) else _TAP_S)
            if isinstance(command, Advance):
                yield from self.stand_by()
                yield from self._answer()
            self._evening.host.command(command)

    def _tap(self, commands: Iterable[Command]) -> Script:
        for command in commands:
            self._evening.host.command(command)
            yield _TAP_S

    def _answer(self) -> Script:
        """Answers each open question, once a visitor has had time to read it."""
        if read := self._questions():
            yield from pause(_READING_S)
        for subject in [(question.topic, question.about) for question in read]:
            for question in (each for each in self._questions() if (each.topic, each.about) == subject):
                answer = true_answer(question, self._game, self._known, self._hands.figures)
                yield from self._tap([answer.command])

    def _questions(self) -> list[Question]:
        """The questions that the page shows."""
        host = self._evening.host
        return [each for each in host.snapshot.questions if not each.marker or each.marker in host.in_view()]

    def _tidy(self) -> Script:
        """Makes the table show the game, but for what the game has yet to make out."""
        if self._game_name != self._evening.host.name:
            self._game_name = self._evening.host.name
            yield from self._hands.lay_out(figures_for(self._game))
        yield from self._hands.finish()
        yield from self._hands.show(self._game, but=self._unsettled())

    def _unsettled(self) -> set[MarkerId]:
        """The markers of the models that are on their way, or whose fate is in question."""
        now = self._evening.host.snapshot
        game = now.game
        models = {order.id for order in game.pending if is_a_real_move(game, order)}
        lifted = (fighter for fighter in game.in_play if game.sign_of(fighter) is Sign.LIFTED)
        models |= {fighter.id for fighter in lifted if not self._known.standing_on(fighter.marker)}
        models |= {each for asked in now.questions if asked.topic in _ABOUT_A_FATE for each in asked.about}
        return {game.fighters[each].marker if each in game.fighters else each for each in models}
