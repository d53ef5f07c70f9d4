"""Lines for the phases in which a model rolls one die: for infection, or to stand up."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.charts import STANDS_ON
from rules.combat.dice import Purpose
from rules.commands.early import RollEarly, TellEarly
from rules.commands.phases import NothingHappened
from rules.game.fighter import Fighter
from rules.game.reckoning import Reckoning
from rules.game.state import Game, Outcome, Phase
from rules.play.flow import fate_at_stake, rollers, yet_to_roll
from server.views.cards import (
    Button,
    Card,
    Row,
    fate_button,
    name_and_marker,
    roll_button,
    roll_for_button,
    rolls_of,
)
from server.words.language import percent, say, say_count
from server.words.names import phase_name

BESIDE = "beside"
"""The tone of a card that holds a later phase's dice."""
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


def risks_of_turning(game: Game) -> dict[str, str]:
    """Each hero's chance of turning, counting the tokens that this phase has yet to hand out."""
    outcomes = Reckoning(game).outcomes if game.tally else {}
    risks = {}
    for hero in game.heroes:
        tokens = hero.tokens + sum(each.tokens for (_, hit), each in outcomes.items() if hit == hero.id)
        if tokens:
            risks[hero.id] = infection_risk(replace(hero, tokens=tokens))
        elif game.options.just_the_horde:  # its players may keep their tokens to themselves
            risks[hero.id] = say("No tokens noted. Each is a 1 in 6 chance of turning.")
        else:
            risks[hero.id] = say("No tokens: no chance of turning")
    return risks


def single_die_cards(game: Game) -> Iterator[Card]:
    for fighter in rollers(game, game.phase):
        buttons = [*_results(game, fighter), replace(roll_for_button(game, fighter.id), bare=True)]
        rolls = rolls_of(game, [fighter.id])
        yield Card(name_and_marker(game, fighter), _needs(game, fighter), [], buttons, rolls, fighter.id)


def beside_card(game: Game, then: Game) -> Card:
    """A later phase's dice, to be told now. `then` is the game as it will be in that phase."""
    phase, untold = then.phase, yet_to_roll(then)
    rows = []
    for fighter in rollers(then, phase):
        buttons = [
            replace(button, command=TellEarly(id=fighter.id, phase=phase, happens=happens))
            for button, happens in zip(_results(then, fighter), (False, True), strict=True)
        ]
        roll = roll_button(RollEarly(id=fighter.id, phase=phase), disabled=fighter not in untold)
        buttons.append(replace(roll, bare=True))
        rows.append(Row(name_and_marker(game, fighter), _needs(then, fighter), buttons, fighter.id))
    purpose = Purpose.INFECTION if phase is Phase.INFECTION else Purpose.STAND
    its_dice = replace(game, rolls=tuple(roll for roll in game.rolls if roll.purpose is purpose))
    return Card(
        say("Then: {phase}", phase=phase_name(game, phase)),
        rows=rows,
        buttons=[roll_button(RollEarly(phase=phase), say("Roll these"), disabled=not untold)],
        rolls=rolls_of(its_dice, game.fighters),
        tone=BESIDE,
        key=phase,
    )


def _needs(game: Game, fighter: Fighter) -> str:
    if game.phase is Phase.INFECTION:
        return infection_risk(fighter)
    return say("Stands on {needs}+.", needs=STANDS_ON)


def _results(game: Game, fighter: Fighter) -> tuple[Button, Button]:
    """The buttons for a die that does nothing, and for one that does."""
    pair = fighter.id, fighter.id
    outcome = game.tally.get(pair)
    nothing = say("Safe") if game.phase is Phase.INFECTION else say("Stays down")
    return (
        Button(nothing, NothingHappened(id=fighter.id), pressed=outcome == Outcome()),
        fate_button(pair, fate_at_stake(game.phase), outcome),
    )
