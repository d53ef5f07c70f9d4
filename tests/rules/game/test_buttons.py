"""A button does the same whether its command is played as it is, or comes back from the page as JSON."""

from contextlib import suppress
from random import Random

import pytest
from pydantic import TypeAdapter
from pydantic_core import to_json

from rules.bots import play_phase
from rules.combat.profile import ZOMBIE, Profile
from rules.commands import AnyCommand, decide
from rules.commands.evening import ChooseEvening
from rules.commands.overrides import Restore, Slay
from rules.commands.phases import EndGame
from rules.commands.setup import (
    ChangeOptions,
    ChangeRules,
    DeployHorde,
    Enlist,
    SetLength,
    SetRules,
    UsualZombie,
)
from rules.game.history import Entry
from rules.game.options import Options
from rules.game.scenario import EveningName, Scenario
from rules.game.state import Ending
from rules.play.play import Refusal
from rules.table import Side
from server.dice import program_dice
from server.graveyard import party
from server.live.adviser import advise
from server.live.next_game import next_game
from server.views.closeup import closeup
from server.views.state import game_json
from tests.match import Match

COMMAND = TypeAdapter(AnyCommand)


def sent(button):
    return COMMAND.validate_json(to_json(button.command))


def every_button(match):
    game, advice = match.game, advise(match.game)
    view = game_json(game, advice.orders, advice.charges, None, 0, (), match.questions)
    cards = [*view["panel"].cards, *view["notices"]]
    for fighter in game.players[0], game.in_play[-1]:
        cards += closeup(game, fighter, advice.orders, master=True)["cards"]
    cards += [card.more for card in cards if card.more]
    parts = [view["panel"], *(part for card in cards for part in (card, *card.rows))]
    buttons = [view["panel"].advance, *(button for part in parts for button in part.buttons)]
    return [button for button in buttons if button.command]


def outcome(game, command):
    with suppress(Refusal):
        return decide(game, command, program_dice(Random(0)), 0)


def the_next(match):
    again = Match()
    for command in next_game(match.history, same_players=True, has_camera=True):
        again.do(command)
    return again.game


def with_every_hero_out():
    match = Match(hearing=6).bystanders().do(ChooseEvening(name=EveningName.SIEGE))
    return match.do(ChangeOptions(options=Options(near_enough=2))).advance().do(Slay(id="H1"))


@pytest.mark.parametrize("just_the_horde", [False, True])
def test_every_button_of_a_game_does_the_same_through_its_json(just_the_horde):
    match, dice = Match(hearing=6), program_dice(Random(1))
    for player in party(2):
        match.do(Enlist(player=player))
    match.do(ChooseEvening(name=EveningName.TURNCOATS)).do(DeployHorde(count=5))
    match.do(ChangeOptions(options=Options(just_the_horde=just_the_horde)))
    kinds = set()
    while match.game.round < 5 and not match.game.ending:
        for table in match, with_every_hero_out():
            for button in every_button(table):
                if (key := (table.game.phase, button.command.do, button.label)) not in kinds:
                    kinds.add(key)
                    assert outcome(table.game, sent(button)) == outcome(table.game, button.command)
        for command in play_phase(lambda: match.game):
            match.add(Entry(kind="decision", time_s=0, events=decide(match.game, command, dice, 0)))
    assert len({do for _, do, _ in kinds}) >= 10


def test_nobody_coming_back_ends_this_game_and_changes_nothing_else():
    match = with_every_hero_out()
    before = match.game
    game = match.do(sent(match.notices()[-1].buttons[-1])).game
    assert game.ending is Ending.ZOMBIES_WIN
    assert (game.house_rules, game.zombie, game.options) == (before.house_rules, ZOMBIE, before.options)
    assert the_next(match).scenario == before.scenario


@pytest.mark.parametrize("is_a_house_rule", [False, True])
def test_breaking_a_tie_holds_for_this_game_only(is_a_house_rule):
    match = Match().bystanders().do(ChangeRules(scenario=Scenario(tie_break=is_a_house_rule))).advance()
    match.do(EndGame()).do(ChangeRules(scenario=Scenario(tie_break=not is_a_house_rule, wave=3)))
    assert the_next(match).scenario == Scenario(tie_break=is_a_house_rule, wave=3)


def test_a_horde_of_troopers_has_a_way_back_and_is_not_inherited():
    match = Match(zombie_move=5).bystanders()
    match.do(SetRules(house_rules=match.game.house_rules, zombie=Profile()))
    assert (
        the_next(match).zombie == match.do(UsualZombie()).game.zombie == ZOMBIE.model_copy(update={"move": 5})
    )


def test_nobody_does_is_not_inherited_when_the_next_games_rules_are_touched():
    match = with_every_hero_out()
    match.do(sent(match.notices()[-1].buttons[-1])).do(ChangeRules(scenario=Scenario(last_wave=5)))
    assert the_next(match).scenario.comebacks == 1


def test_a_broken_tie_is_not_inherited_from_a_game_that_went_on():
    match = Match().bystanders().advance().do(EndGame()).do(ChangeRules(scenario=Scenario(tie_break=True)))
    match.do(SetLength(minutes=10)).do(EndGame())
    assert not the_next(match).scenario.tie_break


def test_nobody_does_is_not_inherited_from_a_game_that_went_on():
    match = with_every_hero_out()
    match.do(sent(match.notices()[-1].buttons[-1])).do(Restore(id="H1", side=Side.HERO)).do(EndGame())
    assert the_next(match).scenario.comebacks == 1
