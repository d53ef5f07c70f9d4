"""A game in a few words, for tests."""

from dataclasses import astuple
from itertools import chain

from rules.combat.profile import Profile
from rules.commands import decide
from rules.commands.command import Result, Spot
from rules.commands.movement import Face, MoveTo
from rules.commands.overrides import Adjust, SetFight
from rules.commands.phases import Advance, Tally
from rules.commands.setup import AddZombie, ChangeRules, Enlist, LayOut
from rules.following import Ask, Follow, read_table
from rules.game.fighter import Player
from rules.game.history import Entry, History
from rules.game.layout import USUAL_EFFECTS, Kind, Layout, Piece
from rules.play.counters import count
from rules.play.waiting import Watch
from rules.play.witness import Report, caught_up
from rules.table import HouseRules, Pose
from server.views.notices import notices


def box(west, south, east, north):
    return (west, south), (east, south), (east, north), (west, north)


def piece(kind: Kind, *edges):
    return Piece(name=kind.value, kind=kind, polygon=box(*edges), **vars(USUAL_EFFECTS[kind]))


class Match:
    """Every die must be given, and every die given must be used."""

    def __init__(self, *pieces, **house_rules):
        self.history, self.entries, self.now_s = History(), [], 0.0
        self.watch, self.questions, self.dice = None, (), ()
        """The camera's last word, what it asks, and dice for whatever it may conclude."""
        self.do(LayOut(layout=Layout(pieces=pieces)))
        self.do(ChangeRules(house_rules=HouseRules(**house_rules)))

    @property
    def game(self):
        return self.history.game

    def __getitem__(self, model_id):
        return self.game.fighters[model_id]

    def add(self, entry):
        self.history.add(entry)
        self.entries.append(entry)

    def do(self, command, *dice):
        cup = iter(dice)
        in_view = self.watch.in_view if self.watch else ()
        events = decide(self.game, command, cup, self.now_s, in_view=in_view)
        self.add(Entry(kind="decision", time_s=self.now_s, events=events))
        assert not list(cup), "dice were left over"
        return self.catch_up(None)

    def step(self, kind, steps=1):
        self.add(caught_up(self.history, Entry(kind=kind, time_s=self.now_s, steps=steps)))
        return self.catch_up(None)

    def see(self, recalibrated=False, faceless=False, **markers):
        """The camera's word on these markers. It still sees the others where it last did."""
        poses = dict(self.game.sightings) | {marker: pose and Pose(*pose) for marker, pose in markers.items()}
        poses = {marker: pose for marker, pose in poses.items() if pose}
        corrections = {marker: poses[marker] for marker in poses.keys() & self.game.sightings.keys()}
        if self.watch:
            self.watch = Watch(in_view={*self.watch.in_view, *markers})
        return self.catch_up(Report(poses, faceless, corrections if recalibrated else {}, watch=self.watch))

    def film(self):
        """From here on a camera watches, and sees every model where the game has it."""
        self.watch = Watch()
        return self.see(**{fighter.marker: astuple(fighter.pose) for fighter in self.game.in_play})

    def wait(self, seconds, *dice, bare=(), covered=(), buried=()):
        """Nothing has moved for so long, and these markers have been out of sight all the while."""
        in_view = set(self.game.sightings) - {*bare, *covered, *buried}
        times = (dict.fromkeys(markers, seconds) for markers in (bare, covered, buried, in_view))
        self.watch = Watch(in_view, *times, still_s=seconds)
        poses = {marker: pose for marker, pose in self.game.sightings.items() if marker not in bare}
        return self.catch_up(Report(poses, watch=self.watch), *dice)

    def catch_up(self, report, *dice):
        cup = iter(dice)
        for _ in range(1000):
            match read_table(self.game, report, self.now_s):
                case Ask(questions):
                    self.questions = questions
                    assert not list(cup), "dice were left over"
                    return self
                case Follow(events):
                    self.add(Entry(kind="sighting", time_s=self.now_s, events=events))
                case conclusion:
                    in_view = self.watch.in_view if self.watch else ()
                    events = conclusion.decide(self.game, chain(cup, self.dice), self.now_s, in_view)
                    self.add(Entry(kind="decision", time_s=self.now_s, events=events))
            report = report and report.heard()
        raise AssertionError("the game does not come to rest")

    def notices(self):
        seen = self.watch.in_view if self.watch else self.game.sightings or None
        return list(notices(self.game, self.questions, seen, self.now_s))

    def hero(self, x=24, y=24, facing=0, *, brought_zombie=False, name_of_player="", **profile):
        player = Player(name=name_of_player, profile=Profile(**profile), brought_zombie=brought_zombie)
        self.do(Enlist(player=player))
        return self.place(self.game.heroes[-1].id, x, y, facing)

    def zombie(self, x, y, facing=180):
        return self.do(AddZombie(at=Spot(x=x, y=y, facing=facing)))

    def bystanders(self):
        """A hero and a zombie who take no part, and keep the game from ending."""
        return self.hero(1, 1, 225).zombie(47, 1, 135)

    def place(self, model_id, x, y, facing=0):
        return self.do(MoveTo(id=model_id, x=x, y=y)).do(Face(id=model_id, facing=facing))

    def adjust(self, model_id, **counters):
        """Taps each of these counters up or down to its value."""
        for counter, value in counters.items():
            gap = value - count(self.game, self[model_id], counter)
            for _ in range(abs(gap)):
                self.do(Adjust(id=model_id, counter=counter, by=1 if gap > 0 else -1))
        return self

    def fight(self, hero, *zombies):
        for zombie in zombies:
            self.do(SetFight(hero=hero, zombie=zombie, engaged=True))
        return self

    def tap(self, actor, subject, **result):
        return self.do(Tally(actor=actor, subject=subject, result=Result(**result)))

    def advance(self, *dice):
        return self.do(Advance(), *dice)

    def until(self, phase):
        for _ in range(30):
            if self.game.phase is phase:
                return self
            self.advance()
        raise AssertionError(f"{phase} never came")

    def order(self, zombie):
        return next(order for order in self.game.orders if order.id == zombie)


def duel(*, brought_zombie=False, house_rules=None, **profile):
    """H1 face to face with Z1, with H2 and Z2 far off."""
    match = Match(**{"fear": False, **(house_rules or {})})
    return match.hero(brought_zombie=brought_zombie, **profile).zombie(24, 27).bystanders().fight("H1", "Z1")
