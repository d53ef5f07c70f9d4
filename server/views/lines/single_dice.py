"""Lines for the phases in which a model rolls one die: for infection, or to stand up."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.charts import STANDS_ON, Fate
from rules.commands.results import NothingHappened
from rules.game.fighter import Fighter
from rules.game.state import Game, Outcome, Phase
from rules.play.flow import rollers
from server.views.cards import Button, Card, fate_button, roll_for_button, rolls_of, titled
from server.words.language import percent, say, say_count


def infection_risk(hero: Fighter) -> str:
    tokens = min(6, hero.tokens)
    return say_count(
        "{count} token: turns on {faces} ({odds})",
        "{count} tokens: turns on {faces} ({odds})",
        hero.tokens,
        faces="1" if tokens == 1 else f"1\N{EN DASH}{tokens}",
        odds=percent(tokens / 6),
    )


def single_die_cards(game: Game) -> Iterator[Card]:
    for fighter in rollers(game, game.phase):
        if game.phase is Phase.INFECTION:
            detail, fate, nothing = infection_risk(fighter), Fate.TURNS, say("Safe")
        else:
            detail, fate, nothing = (
                say("Stands on {needs}+.", needs=STANDS_ON),
                Fate.STANDS,
                say("Stays down"),
            )
        pair = fighter.id, fighter.id
        outcome = game.tally.get(pair)
        buttons = [
            Button(nothing, NothingHappened(id=fighter.id), pressed=outcome == Outcome()),
            fate_button(pair, fate, outcome),
            replace(roll_for_button(game, fighter.id), bare=True),
        ]
        yield Card(titled(game, fighter), detail, [], buttons, rolls_of(game, [fighter.id]), fighter.id)
