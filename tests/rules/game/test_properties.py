"""Any sequence of commands, legal and not, with the camera talking in between."""

import random
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rules.bots import play_phase
from rules.commands import Command, decide, setup
from rules.commands.evening import ChooseEvening
from rules.commands.phases import Advance
from rules.commands.setup import ChangeOptions
from rules.game.fighter import Player
from rules.game.history import Entry, History
from rules.game.layout import Kind
from rules.game.options import Options
from rules.game.scenario import EveningName
from rules.orders import Action
from rules.play.play import Refusal
from rules.table import Side
from server.dice import program_dice
from server.files.exports import export_game, import_game
from server.files.profile_file import SHIPPED, read_profiles
from server.live.adviser import advise
from server.views.chronicle import chapters, heading
from server.views.closeup import closeup
from server.views.state import game_json
from tests.match import Match, piece
from tests.strategies import fitting, share_of_examples

PLAYERS = st.builds(Player, profile=st.sampled_from(read_profiles(SHIPPED)), brought_zombie=st.booleans())
OFF_BY = st.sampled_from([0, 0.4, -1, 3])


def buttons_of(view):
    cards = [*view["panel"].cards, *view["notices"]]
    cards += [card.more for card in cards if card.more]
    parts = [view["panel"], *(part for card in cards for part in (card, *card.rows))]
    return [
        button
        for part in parts
        for button in part.buttons
        if button.command and not (button.disabled and button.rolls)
    ]


class Evening(RuleBasedStateMachine):
    match = None

    @property
    def game(self):
        return self.match.game

    def do(self, command):
        in_view = self.match.watch.in_view if self.match.watch else ()
        events = decide(self.game, command, self.match.dice, 0, in_view=in_view)
        self.match.add(Entry(kind="decision", time_s=0, events=events))
        self.match.catch_up(None)

    def let_the_bots_play(self, phases):
        self.match.watch = None  # they move no figures
        for _ in range(phases):
            for command in play_phase(lambda: self.game):
                self.do(command)

    @initialize(
        players=st.lists(PLAYERS, min_size=2, max_size=4),
        evening=st.sampled_from(EveningName),
        seed=st.integers(0, 999),
        phases=st.sampled_from([9, 0, 3, 14, 20]),
        just_the_horde=st.booleans(),
        filmed=st.booleans(),
    )
    def begin(self, players, evening, seed, phases, just_the_horde, filmed):
        self.match = Match(piece(Kind.BUILDING, 28, 28, 32, 31), piece(Kind.WOOD, 15, 15, 20, 20))
        self.match.dice = program_dice(random.Random(seed))
        for player in players:
            self.do(setup.Enlist(player=player))
        self.do(ChooseEvening(name=evening))
        self.do(setup.DeployHorde(count=7))
        self.let_the_bots_play(phases)
        self.do(ChangeOptions(options=Options(just_the_horde=just_the_horde)))
        if filmed:
            self.match.film()

    @rule(data=st.data(), kind=st.sampled_from(Command.__subclasses__()))
    def give_any_command(self, data, kind):
        command = kind.model_validate(data.draw(fitting(kind, [*self.game.fighters, "nobody"])))
        with suppress(Refusal):
            self.do(command)

    @rule()
    def move_on(self):
        with suppress(Refusal):
            self.do(Advance())

    @precondition(lambda self: not self.game.ending)
    @rule(data=st.data())
    def press_a_button(self, data):
        """The page shows no walk that is too long, and offers nothing that would be refused."""
        advice = advise(self.game)
        if not self.game.orders:
            walks = [order.length for order in advice.orders if order.action is not Action.CHARGE]
            assert max(walks, default=0) <= self.game.house_rules.zombie_move + 0.01
        view = game_json(
            self.game, advice.orders, advice.charges, set(self.game.sightings), 0, (), self.match.questions
        )
        if buttons := buttons_of(view):
            self.do(data.draw(st.sampled_from([button.command for button in buttons])))

    @precondition(lambda self: self.game.fighters)
    @rule(data=st.data())
    def look_at_a_model(self, data):
        fighter = self.game.fighters[data.draw(st.sampled_from(list(self.game.fighters)))]
        assert closeup(self.game, fighter, advise(self.game).orders, master=True)["cards"]

    @precondition(lambda self: self.game.in_play)
    @rule(data=st.data(), east=OFF_BY, north=OFF_BY, turn=st.sampled_from([0, 20, 90]))
    def put_a_model_down(self, data, east, north, turn):
        """Whatever the camera makes of it, it turns no hero and takes no wound."""
        before = self.game
        fighter = before.fighters[data.draw(st.sampled_from([each.id for each in before.in_play]))]
        goals = {order.id: order.end for order in advise(before).orders}
        goal = goals.get(fighter.id, fighter.pose)
        self.match.see(**{fighter.marker: (goal.x + east, goal.y + north, (goal.facing + turn) % 360)})
        if self.game.phase is before.phase:
            assert all(self.game.fighters[hero.id].wounds >= hero.wounds for hero in before.heroes)

    @precondition(lambda self: self.game.sightings)
    @rule(
        data=st.data(),
        seconds=st.sampled_from([2, 7, 20]),
        how=st.sampled_from(["bare", "covered", "buried"]),
    )
    def lose_sight_of_models(self, data, seconds, how):
        markers = data.draw(st.lists(st.sampled_from(sorted(self.game.sightings)), max_size=2))
        self.match.wait(seconds, **{how: markers})

    @precondition(lambda self: self.match.questions)
    @rule(data=st.data())
    def answer_a_question(self, data):
        """No reading is refused."""
        answers = [answer for question in self.match.questions for answer in question.answers]
        self.do(data.draw(st.sampled_from(answers)).command)

    @precondition(lambda self: self.game.round > 1)
    @rule(data=st.data())
    def go_back_to_a_phase(self, data):
        """The story's chapter says how far back it is, and an undo of so many steps leads there."""
        latest = [(each["title"], each["steps_back"]) for each in chapters(self.match.history)[-3:]]
        title, steps_back = data.draw(st.sampled_from(latest))
        if steps_back:
            self.match.step("undo", steps_back)
        assert heading(self.game) == title

    @precondition(lambda self: self.match.history.future)
    @rule()
    def redo(self):
        self.match.step("redo")

    @invariant()
    def fights_are_between_enemies_in_play(self):
        pairs = [(fight.hero, fight.zombie) for fight in self.game.fights]
        assert len(set(pairs)) == len(pairs)
        for hero, zombie in pairs:
            assert self.game.fighters[hero] in self.game.heroes
            assert self.game.fighters[zombie] in self.game.zombies

    @invariant()
    def each_model_has_its_own_marker_and_is_down_if_it_has_no_wound(self):
        assert len({fighter.marker for fighter in self.game.in_play}) == len(self.game.in_play)
        assert all(fighter.down == (fighter.wounds == 0) for fighter in self.game.in_play)

    @invariant()
    def no_living_hero_counts_as_a_kill(self):
        victims = {
            kill.victim for kill in self.game.kills if kill.victim_side is Side.HERO and not kill.final
        }
        assert victims.isdisjoint(hero.id for hero in self.game.heroes)

    @invariant()
    def only_zombies_in_play_have_orders(self):
        for order in self.game.pending:
            assert self.game.fighters[order.id] in self.game.zombies

    def teardown(self):
        """It can be exported and read back, and play can go on."""
        if self.match is None:
            return
        assert History(import_game(export_game(self.match.entries))).game == self.game
        if self.game.round:
            round_before = self.game.round
            self.let_the_bots_play(15)
            assert self.game.ending or self.game.round > round_before


TestEvening = Evening.TestCase
TestEvening.settings = settings(share_of_examples(0.4), stateful_step_count=60)
