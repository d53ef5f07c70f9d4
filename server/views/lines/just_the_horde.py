"""The little that the game master has to say when the program only moves the horde."""

from collections.abc import Iterator

from rules.combat.charts import Fate
from rules.commands.overrides import SetFate
from rules.game.state import Game
from server.views.cards import FATES, Button, Card, name_and_marker
from server.views.lines.moves import noise_button
from server.words.language import say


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
        turns = Button(say(FATES[Fate.TURNS]), SetFate(id=hero.id, fate=Fate.TURNS), Fate.TURNS, bare=True)
        yield Card(name_and_marker(game, hero), detail, buttons=[turns, noise_button(hero)], model=hero.id)
