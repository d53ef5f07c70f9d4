"""Which players have yet to say what came of this phase."""

from rules.game.brawls import is_horde, may_reform
from rules.game.charges import chargers_of, is_free
from rules.game.fighter import Fighter
from rules.game.newcomers import is_out
from rules.game.reckoning import line_of
from rules.game.shots import shots_open
from rules.game.state import COMBAT_PHASES, REFORM_PHASES, STAND_PHASES, Game, Outcome, Phase
from rules.table import ModelId, Side

OPTIONAL_PHASES = (Phase.HEROES_MOVE, Phase.SHOOTING, Phase.STEERED_MOVE, *REFORM_PHASES)
"""In these phases a player may do nothing that leaves a result, and so has to say that they are done."""


def is_playing(game: Game, player: ModelId) -> bool:
    fighter = game.fighters.get(player)
    return not (game.ending or fighter is None or is_out(fighter))


def owes_a_report(game: Game, player: ModelId) -> bool:
    """Whether a player has yet to say what came of this phase.

    A result counts whoever has entered it, so the game master can always answer for a phone.
    """
    if not is_playing(game, player) or line_of(game, player):
        return False
    fighter, phase = game.fighters[player], game.phase
    if phase is Phase.SHOOTING:
        return fighter.side is Side.HERO and not holds_fire(game, player) and bool(shots_open(game, fighter))
    if phase in OPTIONAL_PHASES:
        return player not in game.reported and _has_a_choice(game, fighter)
    if phase is Phase.HORDE_CHARGE:
        return any(not game.model(zombie).charge_dice for zombie in chargers_of(game, fighter))
    if phase in COMBAT_PHASES:
        enemies = game.enemies_of(player)
        if fighter.down:
            return any(is_horde(enemy) and not enemy.down for enemy in enemies)
        return bool(enemies)
    return has_a_die(fighter, phase)


def has_a_die(fighter: Fighter, phase: Phase) -> bool:
    """Whether a model rolls a die of its own in this phase: to stand, or for infection."""
    if phase in STAND_PHASES:
        return fighter.down and fighter.side is phase.turn
    return phase is Phase.INFECTION and fighter.side is Side.HERO and fighter.tokens > 0


def has_reported_harm(game: Game, player: ModelId) -> bool:
    """Whether a player's line in a fight holds a token, a wound or a fate."""
    return game.phase in COMBAT_PHASES and any(
        game.tally[pair] != Outcome() for pair in line_of(game, player)
    )


def holds_fire(game: Game, player: ModelId) -> bool:
    """Whether a player's phone has been heard from, and has left neither a shot nor a target."""
    heard = game.phase is Phase.SHOOTING and player in game.reported
    return heard and not game.fighters[player].aim and not line_of(game, player)


def _has_a_choice(game: Game, fighter: Fighter) -> bool:
    if game.phase in REFORM_PHASES:
        return fighter.side is Side.HERO and may_reform(game, fighter)
    if fighter.side is game.phase.turn:
        return is_free(game, fighter)
    return bool(chargers_of(game, fighter))
