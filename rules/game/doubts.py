"""A model in doubt is not played."""

import shapely

from rules.combat.charts import Fate
from rules.frozen import replace
from rules.game.clues import GONE, OUT_OF_SIGHT, Clue, Sign, Weight
from rules.game.fighter import Deed, Fighter
from rules.game.landing import enemies_reached, touches
from rules.game.layout import Kind
from rules.game.state import Game
from rules.table import ModelId, Side, Table

_FIGURE_IN = 1.4
"""How far a model reaches from its place when it is laid down."""


def is_gone(game: Game, fighter: Fighter) -> bool:
    return game.sign_of(fighter) in GONE


def is_doubted(game: Game, fighter: Fighter) -> bool:
    """Whether the table suggests that a model is gone or down, and the game has not been told so."""
    return is_gone(game, fighter) or (game.sign_of(fighter) is Sign.COVERED and not fighter.down)


def counts_as_down(game: Game, fighter: Fighter) -> bool:
    """Whether a covered model is played as down unasked. The whole game needs an answer for its dice."""
    is_covered = game.sign_of(fighter) is Sign.COVERED and not fighter.down
    return is_covered and game.options.just_the_horde and fighter.side is Side.ZOMBIE


def may_lie_hidden(game: Game, fighter: Fighter) -> bool:
    """Whether a model could have been tipped over under boughs or eaves, and so left its place bare."""
    place = shapely.Point(fighter.pose.at)
    overhanging = (piece for piece in game.layout.pieces if piece.kind in (Kind.WOOD, Kind.BUILDING))
    return any(piece.shape.distance(place) <= _FIGURE_IN for piece in overhanging)


def is_contact_in_doubt(game: Game, fighter: Fighter) -> bool:
    """Whether a player's model was seen put down against an enemy, with no charge to show for it."""
    is_seen = game.sign_of(fighter) is Sign.CONTACT
    return (
        is_seen
        and not (fighter.did(Deed.CHARGED) or fighter.fleeing)
        and bool(enemies_reached(game, fighter))
    )


def is_unreadable(game: Game, fighter: Fighter) -> bool:
    """Whether the game master has said that a model is there, though the camera does not see it."""
    clue = game.clues.get(fighter.marker)
    if clue is None or clue.sign not in OUT_OF_SIGHT:
        return False
    return clue.sign is Sign.HIDDEN or clue.weight is Weight.EXPLAINED


def hidden_clue(game: Game) -> Clue:
    return Clue(Sign.HIDDEN, game.round, Weight.SPENT)


def horde_table(game: Game) -> Table:
    """The table that the horde is planned on: with no zombie that is gone, and the covered ones down."""
    doubted = {zombie.id: zombie for zombie in game.zombies if is_doubted(game, zombie)}
    if not doubted:
        return game.table
    models = tuple(
        replace(model, down=True) if model.id in doubted else model
        for model in game.table.models
        if not (model.id in doubted and is_gone(game, doubted[model.id]))
    )
    return replace(game.table, models=models)


def fates_told(game: Game, fighter: Fighter) -> set[Fate]:
    """The fates that have been told of a model, and take effect only as a phase ends."""
    tallied = (each.fate for (_, subject), each in game.tally.items() if subject == fighter.id)
    early = (die.fate for (_, roller), die in game.early.items() if roller == fighter.id)
    return {fate for fate in (*tallied, *early) if fate}


def rival_for_a_clue(game: Game, zombie: Fighter, earlier: Clue | None) -> ModelId | None:
    """The hero who would have killed this zombie. An earlier clue may know one that has since walked off."""
    others = (hero for hero in game.heroes if hero not in game.enemies_of(zombie.id))
    may_be_fighting = (hero for hero in others if game.sign_of(hero) is Sign.CONTACT)
    if any(touches(game, hero.pose.at, zombie) for hero in may_be_fighting):
        return None
    if game.enemies_of(zombie.id):
        return rival.id if (rival := only_rival(game, zombie)) else None
    return earlier.rival if earlier and zombie.side is Side.ZOMBIE else None


def only_rival(game: Game, fighter: Fighter) -> Fighter | None:
    """The one hero on its feet that a zombie is fighting, if there is just one."""
    standing = [enemy for enemy in game.enemies_of(fighter.id) if not enemy.down]
    return standing[0] if fighter.side is Side.ZOMBIE and len(standing) == 1 else None
