"""What a tap in a close-up can say of a model: who killed it, or that it falls, stands or turns."""

from collections.abc import Iterator

from rules.combat.charts import Fate
from rules.commands.overrides import SetFate, Slay
from rules.game.fighter import Fighter
from rules.game.killers import likely_killers
from rules.game.state import Game
from rules.table import Side
from server.views.cards import FATES, Button, Row, name_and_marker
from server.words.language import say


def fate_rows(game: Game, fighter: Fighter) -> Iterator[Row]:
    yield Row("", buttons=_fate_buttons(fighter), key="fate")
    killers = [
        Button(name_and_marker(game, killer), Slay(id=fighter.id, by=killer.id), "dead")
        for killer in likely_killers(game, fighter)
    ]
    if killers:
        yield Row(say("Killed by"), buttons=killers)


def _fate_buttons(fighter: Fighter) -> list[Button]:
    possible = {Fate.DOWN: not fighter.down, Fate.STANDS: fighter.down, Fate.DEAD: True}
    if fighter.side is Side.HERO:
        possible[Fate.TURNS] = True
    return [
        Button(say(FATES[fate]), SetFate(id=fighter.id, fate=fate), fate, disabled=not is_possible)
        for fate, is_possible in possible.items()
    ]
