"""Who may have killed a model, when the players roll their own dice and only the death is told."""

from rules.game.fighter import Fighter
from rules.game.shots import shots_open
from rules.game.state import Game
from rules.geometry import base_gap
from rules.horde.manoeuvres import in_sight
from rules.table import Side

NEIGHBOUR_IN = 3
"""An enemy this near may be in a fight with a model, though the game has not been told."""


def likely_killers(game: Game, victim: Fighter) -> list[Fighter]:
    """The enemies who could have the kill, the likeliest first.

    Any hero may have shot, since the game need not know their weapons. A zombie must be at hand, unless
    a player steers it: that one scores, so it is always offered.
    """
    target, clue = game.model(victim), game.clues.get(victim.marker)

    def is_at_hand(enemy: Fighter) -> bool:
        return enemy.id in target.engaged_with or base_gap(game.model(enemy), target) <= NEIGHBOUR_IN

    def unlikeliness(enemy: Fighter) -> tuple[bool | float, ...]:
        model = game.model(enemy)
        return (
            enemy.down,
            enemy.id not in target.engaged_with and not (clue and clue.rival == enemy.id),
            not any(shot.attack.defender == victim.id for shot in shots_open(game, enemy)),
            not is_at_hand(enemy),
            bool(model.engaged_with),
            not in_sight(game.table, model, [target]),
            base_gap(model, target),
        )

    if victim.side is Side.ZOMBIE:
        return sorted(game.heroes, key=unlikeliness)
    return sorted(
        (zombie for zombie in game.zombies if zombie.steered or is_at_hand(zombie)), key=unlikeliness
    )
