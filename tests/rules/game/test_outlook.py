"""The large button: what it says comes next, and the dice that are told beside a phase."""

from dataclasses import replace
from random import Random

import pytest

from rules.bots import play_phase
from rules.combat.charts import Fate
from rules.commands import decide
from rules.commands.early import RollEarly, TellEarly
from rules.commands.evening import ChooseEvening
from rules.commands.overrides import SetFate
from rules.commands.phases import Advance, Mark, RollFor
from rules.commands.reports import is_own
from rules.commands.setup import ChangeOptions, DeployHorde, Enlist, FinishRound, SetClock
from rules.game.history import fold
from rules.game.options import Options
from rules.game.scenario import EveningName
from rules.game.state import HORDE_PHASES, ONE_DIE_PHASES, TALLIED_PHASES, Game, Phase
from rules.play.play import Refusal
from rules.table import Side
from server.dice import program_dice
from server.graveyard import party
from server.views.lines.single_dice import risks_of_turning
from server.views.panel import panel
from server.words.names import phase_name
from tests.match import Match

TOKEN = Mark(actor="Z2", subject="H2", what="token")
SAFE = TellEarly(id="H2", phase=Phase.INFECTION, happens=False)
TURNS = TellEarly(id="H2", phase=Phase.INFECTION, happens=True)


class Simulated:
    """Bots play, and a game master who has the program roll presses the large button."""

    def __init__(self, seed, evening, just_the_horde):
        self.game, self.dice = Game(), program_dice(Random(seed))
        self.do(*(Enlist(player=player) for player in party(3)), ChooseEvening(name=evening))
        self.do(DeployHorde(count=8), ChangeOptions(options=Options(just_the_horde=just_the_horde)))

    def do(self, *commands):
        for command in commands:
            self.game = fold(self.game, decide(self.game, command, self.dice, 0))

    def play_the_phase(self):
        for command in play_phase(lambda: self.game):
            if not isinstance(command, Advance):
                self.do(command)
        if self.game.phase in TALLIED_PHASES and not self.game.ending:
            self.do(RollFor(and_beside=True))


def names_of(game):
    if game.ending:
        return {"The end of the game"}
    return {phase_name(game, game.phase), *["The horde's turn"] * (game.phase in HORDE_PHASES)}


@pytest.mark.parametrize(
    ("seed", "evening", "just_the_horde", "in_view"),
    [
        *((seed, evening, False, ["H1"] * (seed % 2)) for seed, evening in enumerate(list(EveningName) * 2)),
        (0, EveningName.SIEGE, True, ()),
    ],
)
def test_the_phase_that_the_large_button_names_is_the_one_that_comes(seed, evening, just_the_horde, in_view):
    table = Simulated(seed, evening, just_the_horde)
    table.do(Advance())
    while table.game.round < 8 and not table.game.ending:
        if not just_the_horde:
            table.play_the_phase()
        if table.game.ending:
            break
        shown = panel(table.game, {}, 0, in_view)
        table.do(shown.advance.command)
        if shown.advance.label == "End the game":
            assert table.game.ending
        else:
            assert shown.next.partition("Next: ")[2] in names_of(table.game)


def in_the_zombies_combat():
    match = Match().bystanders().hero().zombie(24, 25).advance()
    return match.fight("H2", "Z2").until(Phase.ZOMBIES_COMBAT)


def press(match, *dice):
    return match.do(panel(match.game, {}, match.now_s).advance.command, *dice)


def test_a_charge_that_is_still_to_be_rolled_leaves_two_phases_open():
    match = Match().hero().zombie(24, 34).until(Phase.HORDE_CHARGE)
    unrolled = replace(match.game, phase=Phase.HORDE_MOVE)
    assert panel(unrolled, {}, 0).next == "Next: Heroes move or Close combat, as the dice fall"


def test_the_last_round_ends_the_game_and_offers_no_infection():
    match = in_the_zombies_combat().do(TOKEN).do(SetClock(running=True, left_s=1)).do(FinishRound())
    match.now_s = 2
    shown = panel(match.game, {}, match.now_s)
    assert (shown.advance.label, shown.next, len(shown.cards)) == ("End the game", "", 1)
    assert press(match).game.ending


def test_infection_is_told_beside_the_fight_that_gives_the_token_and_left_with_one_press():
    match = in_the_zombies_combat().do(TOKEN)
    shown = panel(match.game, {}, 0)
    assert shown.next == "Roll for infection first. Next: Heroes move"
    assert shown.cards[-1].rows[0].detail == risks_of_turning(match.game)["H2"] == "1 token: turns on 1 (17%)"
    assert match.do(TURNS)["H2"].side is Side.HERO
    assert (press(match).game.phase, match["H2"].side) == (Phase.HEROES_MOVE, Side.ZOMBIE)
    assert (match.step("undo").game.phase, match["H2"].side) == (Phase.ZOMBIES_COMBAT, Side.HERO)


def test_a_plain_advance_which_is_the_cameras_stops_at_dice_that_are_untold():
    assert in_the_zombies_combat().do(TOKEN).advance().game.phase is Phase.INFECTION
    assert in_the_zombies_combat().do(TOKEN).do(SAFE).advance().game.phase is Phase.HEROES_MOVE


def test_an_early_die_does_not_count_again_in_the_next_round():
    match = press(in_the_zombies_combat().do(TOKEN).do(SAFE)).until(Phase.ZOMBIES_COMBAT)
    assert match.advance().game.phase is Phase.INFECTION


def test_a_safe_die_is_asked_for_again_after_another_token():
    match = Match().bystanders().hero().zombie(24, 25).zombie(24, 23, 0).advance()
    match.fight("H2", "Z2", "Z3").until(Phase.ZOMBIES_COMBAT).do(TOKEN).do(SAFE).do(TOKEN)
    assert panel(match.game, {}, 0).next.startswith("Roll for infection first.")


def test_rolling_the_rest_rolls_what_is_beside_too():
    match = in_the_zombies_combat().do(TOKEN)
    [rest] = panel(match.game, {}, 0).buttons
    assert press(match.do(rest.command, 1))["H2"].side is Side.ZOMBIE


def test_a_hero_stands_up_beside_the_others_moves():
    match = Match().bystanders().hero().advance().do(SetFate(id="H2", fate=Fate.DOWN))
    assert match.do(RollEarly(phase=Phase.HEROES_STAND), 4)["H2"].down
    assert press(match).game.phase not in ONE_DIE_PHASES
    assert not match["H2"].down


def test_a_die_outlasts_another_phase_that_is_passed_on_the_way_to_its_own():
    match = Match().hero().zombie(47, 1, 135).until(Phase.HORDE_MOVE).adjust("H1", tokens=1, wounds=0)
    match.do(TellEarly(id="H1", phase=Phase.HEROES_STAND, happens=True))
    assert panel(match.game, {}, 0).advance.command.past == (Phase.INFECTION, Phase.HEROES_STAND)
    assert not press(match)["H1"].down


@pytest.mark.parametrize(
    "command", [TURNS, RollEarly(phase=Phase.SHOOTING), Advance(past=(Phase.HEROES_MOVE,))]
)
def test_only_dice_that_come_next_are_told_or_passed(command):
    with pytest.raises(Refusal):
        in_the_zombies_combat().do(command)


def test_a_phone_tells_only_its_own_early_die():
    game = in_the_zombies_combat().do(TOKEN).game
    assert is_own(game, "H2", TURNS)
    others = TURNS, RollEarly(phase=Phase.INFECTION), RollFor(id="H1", and_beside=True)
    assert not any(is_own(game, "H1", command) for command in others)


def test_two_phases_of_dice_share_one_short_reminder():
    match = Match().hero().zombie(47, 1, 135).until(Phase.HORDE_MOVE).adjust("H1", tokens=1, wounds=0)
    assert panel(match.game, {}, 0).next.startswith("Roll the dice above first. Next:")
