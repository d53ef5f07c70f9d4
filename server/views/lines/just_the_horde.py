"""The little that the game master has to say when the program only moves the horde."""

from collections.abc import Iterator

from rules.combat.charts import Fate
from rules.commands.by_hand import BeginFights, SetFate
from rules.game.fighter import Fighter
from rules.game.landing import touches
from rules.game.state import Game, Phase
from rules.table import Side
from server.views.cards import FATES, Button, Card, name_and_marker
from server.views.lines.moves import noise_button
from server.words.language import listing, say
from server.words.names import namer


def act_cards(game: Game) -> Iterator[Card]:
    for hero in game.heroes:
        if game.enemies_of(hero.id) and not hero.down:
            detail = say("Is in a fight, and is heard.")
        elif hero.acted:
            detail = say("Is heard.")
        elif hero.down:
            detail = say("Is down.")
        else:
            detail = say("Is quiet.")
        yield Card(name_and_marker(game, hero), detail, buttons=[noise_button(hero)], model=hero.id)


def fate_buttons(fighter: Fighter) -> list[Button]:
    possible = {Fate.DOWN: not fighter.down, Fate.STANDS: fighter.down, Fate.DEAD: True}
    if fighter.side is Side.HERO:
        possible[Fate.TURNS] = True
    return [
        Button(say(FATES[fate]), SetFate(id=fighter.id, fate=fate), fate, disabled=not is_possible)
        for fate, is_possible in possible.items()
    ]


def charges_notice(game: Game) -> Card | None:
    """Asks about the heroes who have been moved up against a zombie. Only the answer begins a fight."""
    if game.phase is not Phase.HEROES_MOVE or not game.zombies:
        return None
    pairs = []
    for hero in game.heroes:
        zombie = game.nearest_zombie(hero)
        if hero.has_moved and not game.enemies_of(hero.id) and touches(game, hero.pose.at, zombie):
            pairs.append((hero.id, zombie.id))
    if not pairs:
        return None
    name = namer(game)
    detail = listing(f"{name(hero)} \N{RIGHTWARDS ARROW} {name(zombie)}" for hero, zombie in pairs)
    yes = Button(say("They are fighting"), BeginFights(pairs=tuple(pairs)), "fight")
    return Card(say("Have they charged?"), detail, buttons=[yes], tone="hint")
