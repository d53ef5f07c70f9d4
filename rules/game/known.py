"""What the game has been told of the things that players may keep to themselves."""

from rules.combat.profile import Profile
from rules.game.fighter import Player
from rules.game.state import Game


def has_scores(game: Game) -> bool:
    """Whether any player has a kill."""
    return any(map(game.score, game.players))


def knows_profile(game: Game, player: Player) -> bool:
    """Whether a player's profile means anything. The plain one does only if the program rolls with it."""
    return not game.options.just_the_horde or player.profile != Profile(base_mm=player.profile.base_mm)
