"""Holds the page to the truth, frame by frame, and notes each fault."""

import math
from dataclasses import dataclass
from enum import StrEnum

from rules.game.state import TALLIED_PHASES, Phase
from rules.orders import Action
from rules.table import Side
from tests.benchmarks.taps.unruly.careful import plight_in, plight_of
from tests.benchmarks.taps.unruly.orders import Yardstick, pose_of, stays
from tests.benchmarks.taps.unruly.sitting import models_of, moment, moment_of

WAIT_S = 14
"""A model may be held for ten seconds with no question, so no camera can know of a loss much sooner."""
PLAINLY_A_MOVE_IN = 1.3


class Kind(StrEnum):
    DIFFERENT = "orders that differ, with no question open"
    LEFT_FLUSH = "the same, since a model is left flush after its fight is over"
    SECOND_MOVE = "zombies given a second move"
    NO_MOVE = "zombies given no move"
    MISHEARD = "heroes wrongly heard or unheard"
    WRONG = "wrong conclusions"
    NEEDLESS = "needless questions"
    AFTER_A_MOVE = "questions about a model that had only made its move"
    ASKED = "orders that differ while a question is open"
    TOO_SOON = f"orders that differ within {WAIT_S} s of a fall or a loss"
    LOST = "results with no button"
    MENDED = "models put right, so that a fault counts once"


@dataclass(frozen=True)
class Note:
    round: int
    kind: Kind
    text: str


def asked_about(state):
    return frozenset(model for card in state["notices"] for model in card.get("about") or ())


class Referee:
    def __init__(self, sitting, careful):
        self._sitting, self._careful = sitting, careful
        self.notes, self.round, self.judged = [], 1, 0
        self.allowed = moment(1, Phase.HEROES_MOVE)
        """How far the table has really come."""
        self.moved, self.orders = set(), {}
        """The zombies that people have moved in this horde's turn, and its orders as last shown."""
        self.shown_off = frozenset()
        """A model that stands somewhere else for a moment. So long, a hero may seem to have walked off."""
        self.yardstick, self._in_the_hordes_turn = None, False
        self._doubted = self._recent = self._flush = frozenset()
        self._noted, self._befell_s, self._walked, self._true_before = set(), {}, set(), {}
        self._stale, self._fought_there = set(), set()
        sitting.watch = self._watch

    def note(self, kind, about, text):
        if (key := (self.round, kind, about)) not in self._noted:
            self._noted.add(key)
            self.notes.append(Note(self.round, kind, f"{self._sitting.now_s:.0f} s: {text}"))

    def befalls(self, model_id, before=None):
        """More than a move is happening to this model. `before` is the truth, if that has changed already."""
        self._befell_s[model_id] = self.round, self._sitting.now_s
        plight = plight_of(before or self._careful.game, model_id)
        self._true_before.setdefault(model_id, []).append((self.round, plight))

    def walks(self, model_id):
        self._walked.add(model_id)
        self._fought_there.discard(model_id)

    def is_toyed_with(self, model_id):
        self._walked.discard(model_id)

    def is_put_back(self, model_id, before):
        """A model that was shown off must be in all the fights that the page had it in `before`."""
        self.shown_off = frozenset()
        was, now = (plight_in(state, model_id) for state in (before, self._sitting.state))
        for foe in was[2] - now[2] if was and now else ():
            if foe in self._careful.plight(model_id)[2]:
                self.note(Kind.WRONG, model_id, f"left {model_id} parted from {foe}")

    def begin_the_hordes_turn(self, unknowable):
        state, now_s = self._sitting.state, self._sitting.now_s
        game = self._sitting.evening.companion.evening.game
        self.yardstick = Yardstick(self._careful.game.table, state, game, unknowable)
        self._recent = frozenset(m for m, (_, at_s) in self._befell_s.items() if now_s - at_s < WAIT_S)
        self._doubted, self.moved, self._in_the_hordes_turn = self._in_doubt(), set(), True
        self.orders = {order["id"]: order for order in state["orders"]}
        self._flush = self.yardstick.misplaced() & self._fought_there
        self.judged += len(self._careful.game.zombies)

    def judge_the_noise(self):
        for hero in self._sitting.state["models"]:
            true = self.yardstick.models.get(hero["id"])
            if true is None or true.side is Side.ZOMBIE or true.noisy == hero["noisy"]:
                continue
            party = {true.id, *true.engaged_with, *hero["engaged_with"]}
            if party.isdisjoint(self._doubted | self._too_soon()):
                self.note(Kind.MISHEARD, true.id, f"{true.id} is {'noisy' if true.noisy else 'quiet'}")

    def judge_the_orders(self, *, to_their_ends):
        state = self._sitting.state
        self._doubted |= self._in_doubt()
        orders = {order["id"]: order for order in state["orders"]}
        for zombie in sorted(orders.keys() | {each.id for each in self._careful.game.zombies}):
            if zombie not in self.moved:
                self._judge(zombie, orders.get(zombie), to_their_ends)
            elif state["frozen"] and self._is_a_second_move(orders.get(zombie)):
                self.note(Kind.SECOND_MOVE, zombie, f"{zombie}: {orders[zombie]['instruction']}")

    def end_the_hordes_turn(self):
        self._in_the_hordes_turn = False
        settled = self._careful.game.fighters.keys() - self._recent - self.moved
        self._stale = {model for model in settled if not self._befell_since_the_heroes_turn(model)}

    def still_to_move(self):
        """The standing, free zombies that the page has sent somewhere, and nobody has moved."""
        return [
            order
            for order in self.orders.values()
            if not stays(order) and order["id"] not in self.moved and self._may_move(order["id"])
        ]

    def mend(self):
        """Puts right what the page has had wrong since the heroes' turn, and does not ask about."""
        sitting, careful = self._sitting, self._careful
        sitting.watch = lambda *_: None
        for model in sorted(self._stale - asked_about(sitting.state), reverse=True):
            true, shown = careful.plight(model), plight_in(sitting.state, model)
            foes = {foe for plight in (true, shown) if plight for foe in plight[2]}
            if true != shown and foes <= self._stale and foes.isdisjoint(asked_about(sitting.state)):
                self.note(Kind.MENDED, model, f"{model} is {_in_words(true)}, and not {_in_words(shown)}")
                for command in _cures(careful[model], true, shown):
                    sitting.send(command)
        self._stale, sitting.watch = set(), self._watch

    def played_as_down(self):
        """The tipped zombies that Just the horde plays as down already, and so needs no answer about."""
        sitting = self._sitting
        lying = {zombie.id for zombie in self._careful.game.zombies if zombie.down}
        told = {order["id"] for order in sitting.state["orders"] if order["action"] == Action.DOWN}
        return lying & told if sitting.just_the_horde else set()

    def _in_doubt(self):
        """A question that needs no answer excuses no order."""
        return asked_about(self._sitting.state) - self.played_as_down()

    def _may_move(self, model_id):
        return self._careful.is_free(model_id) and self._careful[model_id].side is Side.ZOMBIE

    def _befell_since_the_heroes_turn(self, model_id):
        true, then = self._careful.plight(model_id), self.yardstick.models.get(model_id)
        return true != (then and (then.side, then.down, frozenset(then.engaged_with)))

    def _is_misjudged(self, model_id):
        return self._careful.plight(model_id) != plight_in(self._sitting.state, model_id)

    def _judge(self, zombie, order, to_its_end):
        yardstick = self.yardstick
        if yardstick.agrees(zombie, order, to_its_end=to_its_end):
            return
        if yardstick.agrees(zombie, order, self._doubted, to_its_end=to_its_end):
            kind = Kind.ASKED
        elif yardstick.agrees(zombie, order, self._doubted | self._too_soon(), to_its_end=to_its_end):
            kind = Kind.TOO_SOON
        elif yardstick.agrees(zombie, order, self._left_flush(), to_its_end=to_its_end):
            kind = Kind.LEFT_FLUSH
        else:
            kind = Kind.NO_MOVE if stays(order) else Kind.DIFFERENT
        true = yardstick.order_for(zombie)
        is_told = _order_in_words(order["action"], order["target"], order["path"]) if order else "nothing"
        should = _order_in_words(true.action, true.target, true.path) if true else "nothing"
        self.note(kind, zombie, f"{zombie} is told {is_told}, and not {should}; {yardstick.misread()}")

    def _too_soon(self):
        return self._recent & self.yardstick.lagging()

    def _left_flush(self):
        return self._doubted | self._too_soon() | self._flush

    def _is_a_second_move(self, order):
        if stays(order) or order["done"]:
            return False
        began = self.yardstick.places_of(order["id"])
        return all(math.dist(order["path"][0], at) > PLAINLY_A_MOVE_IN for at in began)

    def _watch(self, before, after, tapped):
        self._fought_there |= {model["id"] for model in after["models"] if model["engaged_with"]}
        self._check_the_questions(before, after)
        if after["layout"] != before["layout"]:
            self.note(Kind.WRONG, "terrain", "moved terrain that nobody has touched")
        if not tapped:
            self._check_the_turn(before, after)
        if self._in_the_hordes_turn and moment_of(after) <= moment(self.round, Phase.HORDE_MOVE):
            self.orders = {order["id"]: order for order in after["orders"]}
            if after["frozen"] and before["phase"] in TALLIED_PHASES:
                self.yardstick.see_the_freed(after)
            if after["frozen"]:
                self.judge_the_orders(to_their_ends=False)
        for model in sorted(models_of(before)):
            self._check_the_plight(model, plight_in(before, model), plight_in(after, model), tapped)

    def _check_the_turn(self, before, after):
        if moment_of(after) <= max(moment_of(before), self.allowed):
            return
        passed = f"passed from {before['phase']} to {after['phase']}"
        if self.allowed != moment(self.round, Phase.HORDE_MOVE):
            self.note(Kind.WRONG, after["phase"], f"{passed} too soon")
            return
        for order in self.still_to_move():
            zombie = order["id"]
            way = math.dist(self._careful[zombie].pose.at, pose_of(order["ghost"]).at)
            if way > PLAINLY_A_MOVE_IN:
                self.note(Kind.WRONG, after["phase"], f"{passed} before {zombie} had moved")
                self.note(Kind.NO_MOVE, zombie, f"{zombie} was passed over")

    def _check_the_plight(self, model, was, now, tapped):
        """The page may be late, but what it newly says must be so, or have been so since last round."""
        if was == now:
            return
        earlier = self._true_before.get(model, ())
        truths = [self._careful.plight(model), *(p for number, p in earlier if number >= self.round - 1)]
        how = "at a tap" if tapped else "by itself"
        if now is None:
            if None not in truths:
                self.note(Kind.WRONG, model, f"killed {model} {how}")
            return
        if now[:2] != was[:2] and all(true is None or true[:2] != now[:2] for true in truths):
            self.note(Kind.WRONG, model, f"had {model} {_in_words(now)} {how}")
        if now[0] is not Side.ZOMBIE or was[0] is not Side.ZOMBIE:
            return
        for hero in now[2] - was[2]:
            if not (any(true and hero in true[2] for true in truths) or self._is_charging(model, hero)):
                self.note(Kind.WRONG, model, f"engaged {model} with {hero} {how}")
        for hero in was[2] - now[2] - self.shown_off:
            if self._careful.are_fighting(hero, model):
                self.note(Kind.WRONG, model, f"parted {model} from {hero} {how}")

    def _is_charging(self, zombie, hero):
        """The program's dice may be the first that anybody knows of it."""
        left = ((order["id"], order["action"], order["target"]) for order in self.still_to_move())
        return (zombie, Action.CHARGE, hero) in left

    def _check_the_questions(self, before, after):
        for card in after["notices"]:
            new = set(card.get("about") or ()) - asked_about(before)
            eventful = {model for model, (number, _) in self._befell_s.items() if number >= self.round - 1}
            if not new or any(self._is_misjudged(model) and model in eventful for model in card["about"]):
                continue
            if any(self._sitting.now_s - self._befell_s[model][1] < 2 * WAIT_S for model in new & eventful):
                continue
            walked = not self._walked.isdisjoint(new)
            text = f"{card['title']} ({', '.join(sorted(new))})"
            self.note(Kind.AFTER_A_MOVE if walked else Kind.NEEDLESS, frozenset(new), text)


def _in_words(plight):
    if plight is None:
        return "gone"
    side, down, foes = plight
    return f"a {'downed' if down else 'standing'} {side} fighting {' '.join(sorted(foes)) or 'nobody'}"


def _order_in_words(action, target, path):
    return f"{action} {target or ''} to ({path[-1][0]:.1f}, {path[-1][1]:.1f})"


def _cures(fighter, true, shown):
    if true is None:
        yield {"do": "set_fate", "id": fighter.id, "fate": "dead"}
        return
    side, down, foes = true
    if shown is None or (side, shown[0]) == (Side.HERO, Side.ZOMBIE):
        yield {"do": "restore", "id": fighter.id, "side": side}
        shown = side, False, frozenset()
    if side is not shown[0]:
        yield {"do": "set_fate", "id": fighter.id, "fate": "turns"}
    elif down != shown[1]:
        yield {"do": "set_fate", "id": fighter.id, "fate": "down" if down else "stands"}
    for foe in sorted(foes ^ shown[2]):
        hero, zombie = (fighter.id, foe) if side is Side.HERO else (foe, fighter.id)
        yield {"do": "set_fight", "hero": hero, "zombie": zombie, "engaged": foe in foes}
