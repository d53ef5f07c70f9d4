"""A model's tokens, wounds and kills, as the game master sets them."""

from typing import Literal

from rules.combat.profile import HIGHEST_CHARACTERISTIC
from rules.game import events
from rules.game.fighter import Fighter
from rules.game.state import Game
from rules.play import horde
from rules.play.harm import MOST_TOKENS
from rules.play.play import Play
from rules.table import ModelId, Side

Counter = Literal["tokens", "wounds", "kills"]
MOST: dict[Counter, int] = {"tokens": MOST_TOKENS, "wounds": HIGHEST_CHARACTERISTIC, "kills": 999}


def count(game: Game, fighter: Fighter, counter: Counter) -> int:
    return {"tokens": fighter.tokens, "wounds": fighter.wounds, "kills": game.score(fighter)}[counter]


def set_count(play: Play, model_id: ModelId, counter: Counter, value: int) -> None:
    """Sets one of a model's counters. No wounds means knocked down."""
    if counter == "kills":
        earned = sum(kill.killer == model_id for kill in play.game.kills)
        play.emit(events.ScoreCorrected(id=model_id, extra_kills=value - earned))
    elif counter == "tokens":
        play.emit(events.Infected(id=play.fighter(model_id, Side.HERO).id, tokens=value))
    elif value != play.fighter(model_id).wounds:
        if play.fighter(model_id).down:
            play.emit(events.StoodUp(id=model_id))
        if value != play.fighter(model_id).wounds:
            hurt = events.WoundsSet(id=model_id, wounds=value)
            play.emit(hurt if value else events.KnockedDown(id=model_id))
        horde.follow_the_table(play, {model_id})
