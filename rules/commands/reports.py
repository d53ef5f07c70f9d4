"""What a player may tell the game from their own phone."""

from typing import ClassVar, Literal

from rules.commands.command import Command, Id
from rules.commands.early import RollEarly, TellEarly
from rules.commands.movement import (
    CallCharge,
    Charge,
    Declare,
    FallShort,
    Flee,
    Reform,
    RollCharges,
    StandAndShoot,
    TakeTest,
)
from rules.commands.overrides import SetNoise
from rules.commands.phases import Aim, Mark, NothingHappened, RollFor, Tally
from rules.commands.setup import ChangePlayer
from rules.game import events
from rules.game.brawls import is_horde
from rules.game.reports import OPTIONAL_PHASES, has_reported_harm, is_playing, owes_a_report
from rules.game.state import REFORM_PHASES, TALLIED_PHASES, Game, Phase
from rules.orders import Action
from rules.play.play import Play, Refusal
from rules.table import ModelId


class Done(Command, frozen=True):
    """A player has nothing more to report. When shooting, that is to hold fire."""

    once: ClassVar[bool] = True
    do: Literal["done"] = "done"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(*OPTIONAL_PHASES)
        if owes_a_report(play.game, self.id):
            play.emit(events.Reported(id=self.id))
            if play.game.phase is Phase.SHOOTING and play.fighter(self.id).aim:
                play.emit(events.Aimed(id=self.id, target=None))


_PHASES_OF: dict[type[Command], tuple[Phase, ...]] = {
    **dict.fromkeys([NothingHappened, RollFor, Aim], TALLIED_PHASES),
    **dict.fromkeys([Charge, FallShort, Declare], (Phase.HEROES_MOVE, Phase.STEERED_MOVE)),
    **dict.fromkeys([Flee, StandAndShoot], (Phase.STEERED_MOVE, Phase.HORDE_CHARGE)),
    TakeTest: (Phase.HEROES_MOVE,),
    Reform: REFORM_PHASES,
    Done: OPTIONAL_PHASES,
}
"""The commands that are a player's own whenever their `id` is that player's model."""


def is_own(game: Game, player: ModelId, command: Command) -> bool:
    """Whether the command is about this player's own results in the present phase, and nothing else."""
    if not is_playing(game, player):
        return False
    match command:
        case Mark(actor=actor, subject=subject) | Tally(actor=actor, subject=subject):
            horde = (enemy.id for enemy in game.enemies_of(player) if is_horde(enemy))
            is_their_blow = actor == player or (subject == player and actor in horde)
            return game.phase in TALLIED_PHASES and is_their_blow
        case CallCharge(id=str(zombie)) | RollCharges(id=str(zombie)):
            order = game.pending_for(zombie)
            charges_the_player = order is not None and (order.action, order.target) == (Action.CHARGE, player)
            return game.phase is Phase.HORDE_CHARGE and charges_the_player
        case TellEarly() | RollEarly():
            return command.id == player
        case RollFor(and_beside=True):
            return False
        case SetNoise():
            return game.phase is Phase.HEROES_MOVE and command.id == player and command.noisy
        case ChangePlayer():
            return game.phase is Phase.SETUP and command.id == player and command.marker is None
    return game.phase in _PHASES_OF.get(type(command), ()) and getattr(command, "id", None) == player


def check_own(as_seen: Game, game: Game, player: ModelId, command: Command) -> None:
    """Refuses a report that is not the player's own. It goes by what the phone showed, not by later taps."""
    if (as_seen.round, as_seen.phase, as_seen.ending) != (game.round, game.phase, game.ending):
        raise Refusal("out_of_date", "That phase is over; tell the game master your result.")
    if not is_own(as_seen, player, command):
        raise Refusal(
            "not_yours", "A phone reports only its own hero's results in this phase; ask the game master."
        )


def is_overtaken(as_seen: Game, game: Game, player: ModelId, command: Command) -> bool:
    """Whether a command that was the player's own when it was tapped has since lost its point."""
    match command:
        case NothingHappened():
            return has_reported_harm(game, player) and not has_reported_harm(as_seen, player)
        case SetNoise():
            return player in game.fighters and game.fighters[player].acted
        case CallCharge(id=str(zombie)) | RollCharges(id=str(zombie)):
            order = game.pending_for(zombie)
            return order is None or order.target != player
    return False
