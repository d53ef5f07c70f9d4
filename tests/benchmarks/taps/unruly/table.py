"""The people round the table. They play the same game in either way, and tell the program more or less."""

import math
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from random import Random
from unittest.mock import patch

from rules.commands.movement import Charge, Place, Reform
from rules.game import events
from rules.game.fighter import Deed, is_near
from rules.game.state import HORDE_PHASES, REFORM_PHASES, STAND_PHASES, Phase
from rules.table import Side
from tests.benchmarks.taps.rounds import choices
from tests.benchmarks.taps.telling import tell_outcomes
from tests.benchmarks.taps.unruly.careful import Careful, plight_of
from tests.benchmarks.taps.unruly.hands import Hands
from tests.benchmarks.taps.unruly.horde import HordesTurn
from tests.benchmarks.taps.unruly.master import PATIENCE_S, Master
from tests.benchmarks.taps.unruly.orders import pose_of
from tests.benchmarks.taps.unruly.referee import Referee
from tests.benchmarks.taps.unruly.sitting import Sitting, models_of, moment, moment_of

_NO_PLAIN_MOVE = 1.6, 60
"""Inches and degrees. Nobody makes a smaller move, which even a person could take for a bump."""
_DICE_S = 4, 20


@dataclass(frozen=True)
class Company:
    heroes: int = 8
    zombies: int = 20
    hurries: bool = True
    """False: nobody moves a model before the game has come to it."""
    fidgets: bool = True
    most_slip_in: float = math.inf
    """How far from its goal a model is ever put. Else one in a hundred misses by an inch and a half."""
    does_harm: bool = True
    """False: no hero charges or shoots, and every blow misses."""
    answers_all: bool = False
    """True: the game master also says that a zombie is down, though the page counts it so already."""


@contextmanager
def table_of(company, folder, seed, *, just_the_horde):
    chance, programs = Random(seed), Random(f"the program's dice {seed}")
    with patch("server.dice.Random", lambda: programs):
        sitting = Sitting(folder, chance, company.heroes, company.zombies, just_the_horde=just_the_horde)
        with closing(sitting):
            yield Table(company, sitting, chance)


class Table:
    def __init__(self, company, sitting, chance):
        self.company, self.sitting, self.chance = company, sitting, chance
        self.careful = Careful(sitting.set_up, sitting.room.figures, chance)
        self.referee = Referee(sitting, self.careful)
        self.hands = Hands(sitting, self.careful, self.referee, chance, company.most_slip_in)
        self.master = Master(sitting, self.careful, self.referee, is_eager=company.answers_all)
        self.deeds = Counter()
        self._brawlers, self._turned = set(), []

    @property
    def is_over(self):
        """Also when the program has run a whole turn ahead, after which nothing can be compared."""
        game, state = self.careful.game, self.sitting.state
        is_ahead = moment_of(state) > moment(game.round, Phase.HORDE_MOVE) >= self._at()
        return bool(game.ending or state["ending"] or is_ahead)

    def play_round(self):
        """Gives the game master's taps, by their cause."""
        careful = self.careful
        number = self.referee.round = careful.game.round
        self.master.taps = Counter()
        while careful.game.round == number and not self.is_over:
            if careful.game.phase is Phase.HEROES_MOVE:
                self._move_the_heroes()
            elif careful.game.phase in HORDE_PHASES:
                self._move_the_horde()
            else:
                self._roll_dice()
        return self.master.taps

    def fidget(self, but=(), *, briefly=False):
        """Somebody may do something that is no part of the game, while the others go on."""
        idle = [f.id for f in self.careful.game.in_play if not f.down and f.id not in but]
        if not (self.company.fidgets and idle) or self.chance.random() < 1 / 4:
            return
        hands, model = self.hands, self.chance.choice(idle)
        antics = [hands.hold, hands.reach_across, hands.bump, hands.bump]
        antic = self.chance.choice(antics if briefly else [*antics, hands.show_off])
        if antic(model) is not False:
            self.deeds[antic.__name__] += 1

    def put_as_shown(self, zombie):
        """Puts a zombie where the page has it, and in the fights that it has it in."""
        careful, pose = self.careful, pose_of(zombie)
        foes = [hero.id for hero in careful.game.heroes if hero.id in zombie["engaged_with"]]
        for model in zombie["id"], *foes:
            self.referee.befalls(model)
        careful.set_foes(zombie["id"], foes)
        self.hands.move(zombie["id"], self.hands.against(zombie["id"], foes[0], pose.at) if foes else pose)

    def _at(self):
        return moment(self.careful.game.round, self.careful.game.phase)

    def _allow_what_the_table_shows(self):
        if not self.sitting.just_the_horde:
            self.referee.allowed = max(self.referee.allowed, self._at())

    def _let_the_game_follow(self, *, at_once=False):
        """Up to the horde's turn, which people may begin with no button."""
        game = self.careful.game
        if self.sitting.just_the_horde:
            has_moved = self._at() > moment(game.round, Phase.HORDE_MOVE)
            goal = moment(game.round + has_moved, Phase.HEROES_MOVE)
        elif game.phase not in HORDE_PHASES:
            goal = self._at()
        elif at_once:
            goal = moment(game.round, Phase.HORDE_CHARGE)
        else:
            return
        self.referee.allowed = max(self.referee.allowed, goal)
        if not game.ending:
            self.master.see_it_reach(goal)

    def _move_the_heroes(self):
        careful, charges = self.careful, []
        self.fidget()
        for hero, start in careful.early.items():
            careful.change(hero, start=start)
        for command in choices(lambda: careful.game):
            if isinstance(command, Place) and command.id not in careful.early:
                self._walk(command.id, command.at.on(careful.game.layout))
            elif isinstance(command, Charge) and command.id not in careful.early and self._charge(command):
                charges.append(command)
        careful.early = {}
        self.sitting.settle()
        if not self.sitting.just_the_horde:
            self._tell_of(charges)
        self.fidget()
        self.sitting.settle()
        careful.leave_phase()
        self._let_the_game_follow()

    def _walk(self, hero, goal):
        pose = self.hands.roughly(hero, goal)
        is_plain = not is_near(self.careful[hero].pose, pose, *_NO_PLAIN_MOVE)
        if walks := is_plain and self.hands.is_plainly_apart(pose.at):
            self.hands.move(hero, pose)
        return walks

    def _charge(self, command):
        careful, hero, prey = self.careful, command.id, command.target
        if not self.company.does_harm:
            return False
        after = careful.after(command)
        stood, end = careful[hero].pose, after.fighters[hero].pose
        if after.enemies_of(hero):
            pose = self.hands.against(hero, prey, end.at)
            if is_near(stood, pose, _NO_PLAIN_MOVE[0], 180):
                return False
            self.referee.befalls(hero)
            self.referee.befalls(prey)
            careful.game = after
            self.hands.move(hero, pose)
            self.deeds["hero's charge"] += 1
        elif self._walk(hero, end):
            careful.game = after.changing(hero, pose=careful[hero].pose)
        else:
            return False
        return True

    def _tell_of(self, charges):
        sitting = self.sitting

        def is_untold(charge):
            return charge.target not in models_of(sitting.state).get(charge.id, {}).get("engaged_with", ())

        made = [charge for charge in charges if self.careful.are_fighting(charge.id, charge.target)]
        sitting.wait(PATIENCE_S, until=lambda: not any(map(is_untold, made)))
        for charge in filter(is_untold, charges):
            told = {"do": "charge", "made_it": True} if charge in made else {"do": "fall_short"}
            self.master(None, id=charge.id, target=charge.target, **told)

    def _move_the_horde(self):
        careful, sitting = self.careful, self.sitting
        sitting.wait(self.chance.uniform(0, 6))
        if self.chance.random() < 3 / 4:
            self.master.answer()
        HordesTurn(self).play(self._unknowable() if sitting.just_the_horde else ())
        self._brawlers = {fight.hero for fight in careful.game.fights}
        if self.company.hurries and self.chance.random() < 1 / 2:
            self._move_heroes_early()
        self._leave_phase(careful.leave_the_hordes_moves)
        sitting.settle()
        self._let_the_game_follow()
        self.master.answer()
        self.referee.mend()

    def _unknowable(self):
        """A fight that ends between two of the horde's moves may have ended in either side's turn."""
        heroes = (self.careful[hero] for hero in self._brawlers)
        return {h.id for h in heroes if is_near(h.start, h.pose, 1, 45) and not h.did(Deed.SHOT)}

    def _move_heroes_early(self):
        """Those with no dice to wait for begin their next turn as the last zombie lands."""
        careful = self.careful
        next_round = events.RoundBegan(round=careful.game.round + 1).apply(careful.game)
        ahead = replace(next_round, phase=Phase.HEROES_MOVE, orders=())
        for command in choices(lambda: ahead):
            if isinstance(command, Place) and not careful[command.id].tokens:
                start = careful[command.id].pose
                if self._walk(command.id, command.at.on(ahead.layout)):
                    careful.early[command.id] = start
                    self.deeds["hero's early move"] += 1

    def _roll_dice(self):
        careful, sitting = self.careful, self.sitting
        outcomes = careful.roll() if self.company.does_harm else {}
        game = careful.game
        self.fidget()
        sitting.wait_for_the_hands()
        self._turned += self._leave_phase(careful.leave_phase)
        if game.phase in STAND_PHASES and all(outcome.fate for outcome in outcomes.values()):
            self._allow_what_the_table_shows()  # all have stood up, so no die is left to tell
        sitting.settle()
        sitting.wait(self.chance.uniform(*_DICE_S) if self.company.does_harm else 0)
        if careful.game.ending:
            return
        if sitting.just_the_horde:
            self._tell_the_unseen(game, outcomes)
        else:
            tell_outcomes(replace(game, tally={}), self.master, outcomes)
        self._let_the_game_follow(at_once=bool(self._turned))
        # While the same screen holds more dice, nobody has moved on, and the page cannot show who has turned.
        if not self.master.is_offered(do="tell_early", phase=careful.game.phase):
            turned, self._turned = self._turned, []
            self._raise(turned)

    def _leave_phase(self, leave):
        """Lets the dice count, and shows that on the table. Gives the heroes who have turned."""
        careful, before = self.careful, self.careful.game
        leave()
        after, turned = careful.game, []
        changed = [f.id for f in before.in_play if plight_of(after, f.id) != plight_of(before, f.id)]
        for model in changed:
            self.referee.befalls(model, before)
        for old, new in ((before.fighters[model], after.fighters[model]) for model in changed):
            if new.side is not old.side:
                turned.append(new.id)
                careful.change(new.id, pose=old.pose)
            elif new.removed:
                self.hands.take_away(new.id)
                self.deeds["kill"] += 1
            elif new.down != old.down:
                self.hands.set_down(new.id)
                self.deeds["tip" if new.down else "stand up"] += 1
        self._reform()
        return turned

    def _reform(self):
        careful = self.careful
        if careful.game.phase in REFORM_PHASES and not careful.game.ending:
            for command in choices(lambda: careful.game):
                if isinstance(command, Reform):
                    careful.do(command)
                    self.hands.set_down(command.id)
            careful.leave_phase()

    def _tell_the_unseen(self, game, outcomes):
        for hero in dict.fromkeys(actor for actor, _ in outcomes) if game.phase is Phase.SHOOTING else ():
            if not models_of(self.sitting.state).get(hero, {"noisy": True})["noisy"]:
                self.master.tap_model("shots from the spot", hero, do="set_noise", id=hero, noisy=True)

    def _raise(self, turned):
        """A hero who turns keeps the model, which is put where the page says."""
        for model in turned:
            self.deeds["turn"] += 1
            if models_of(self.sitting.state).get(model, {}).get("side") == Side.HERO:
                self.master.tap_model("heroes who turn", model, do="set_fate", id=model, fate="turns")
        for model in turned:
            if shown := models_of(self.sitting.state).get(model):
                self.put_as_shown(shown)
        if turned:
            self.sitting.settle()
