"""Lines for the phases in which a model rolls one die: for infection, or to stand up."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.charts import STANDS_ON, Fate
from rules.commands.results import NothingHappened
from rules.game.fighter import Fighter
from rules.game.state import Game, Outcome, Phase
from rules.play.flow import rollers
from server.views.cards import Button, Card, fate_button, name_and_marker, roll_for_button, rolls_of
from server.words.language import percent, say, say_count

_DIE_FACES = 6


def infection_risk(hero: Fighter) -> str:
    tokens = min(_DIE_FACES, hero.tokens)
    return say_count(
        "{count} token: turns on {faces} ({odds})",
        "{count} tokens: turns on {faces} ({odds})",
        hero.tokens,
        faces="1" if tokens == 1 else f"1\N{EN DASH}{tokens}",
        odds=percent(tokens / _DIE_FACES),
    )


def single_die_cards(game: Game) -> Iterator[Card]:
    for fighter in rollers(game, game.phase):
        if game.phase is Phase.INFECTION:
            detail = infection_risk(fighter)
            fate = Fate.TURNS
            nothing = say("Safe")
        else:
            detail = say("Stands on {needs}+.", needs=STANDS_ON)
            fate = Fate.STANDS
            nothing = say("Stays down")
        pair = fighter.id, fighter.id
        outcome = game.tally.get(pair)
        buttons = [
            Button(nothing, NothingHappened(id=fighter.id), pressed=outcome == Outcome()),
            fate_button(pair, fate, outcome),
            replace(roll_for_button(game, fighter.id), bare=True),
        ]
        yield Card(
            name_and_marker(game, fighter), detail, [], buttons, rolls_of(game, [fighter.id]), fighter.id
        )
