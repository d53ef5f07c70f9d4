"""The horde's turn: everybody moves zombies at once, by whatever the page shows, and rolls for some."""

import math

from rules.game.fighter import is_near
from rules.game.state import TALLIED_PHASES, Phase
from rules.horde.manoeuvres import walk_order
from rules.orders import Action
from tests.benchmarks.taps.unruly.orders import pose_of
from tests.benchmarks.taps.unruly.sitting import models_of, moment, moment_of

_NOT_WORTH_MOVING = 0.8, 30
"""Inches and degrees."""


def awaits_dice(order):
    return order["action"] == Action.CHARGE and order["dice"] is None


class HordesTurn:
    def __init__(self, table):
        self._table, self._chance = table, table.chance
        self._sitting, self._careful, self._referee = table.sitting, table.careful, table.referee
        self._hands, self._master = table.hands, table.master
        number = self._careful.game.round
        self._begun, self._moving = moment(number, Phase.HORDE_CHARGE), moment(number, Phase.HORDE_MOVE)
        light = self._sitting.just_the_horde
        self._is_early = table.company.hurries and (light or self._chance.random() < 1 / 2)
        share = self._chance.choice([0, 0.5, 1]) if light else 1
        zombies = self._careful.game.zombies
        self._rolled_by_players = {zombie.id for zombie in zombies if self._chance.random() < share}

    def play(self, unknowable):
        sitting, referee = self._sitting, self._referee
        self._master.calls = {}
        if not self._is_early:
            self._master.see_it_reach(self._begun)
        referee.begin_the_hordes_turn(unknowable)
        referee.allowed = self._moving
        if sitting.state["phase"] in TALLIED_PHASES:
            self._set_off_before_the_dice_count()
        else:
            referee.judge_the_noise()
            referee.judge_the_orders(to_their_ends=not any(o["dice"] for o in sitting.state["orders"]))
            moves = self._moves()
            self._make(moves[: self._chance.randint(2, 2 * len(moves) + 2)])
        while not self._is_past():
            if self._moves():
                sitting.settle()
                self._go_on()
            elif self._is_waiting():
                self._master.nudge(lambda: self._moves() or not self._is_waiting(), self._call_charges)
            else:
                break
        self._follow_the_page()
        referee.end_the_hordes_turn()

    def _go_on(self):
        if not self._is_past():
            self._referee.judge_the_orders(to_their_ends=False)
            self._table.fidget(but=self._referee.orders.keys() - self._referee.moved, briefly=True)
            self._make(self._moves())

    def _set_off_before_the_dice_count(self):
        """The preview knows nothing of this phase's dice, so only the plainly right walks are made."""
        yardstick = self._referee.yardstick
        walks = [order for order in self._moves() if order["action"] != Action.CHARGE]
        plain = [o for o in walks if not o["waits_for"] and yardstick.agrees(o["id"], o, to_its_end=True)]
        self._make(plain[: self._chance.randint(2, 6)])
        self._master.see_it_reach(self._begun)
        self._referee.judge_the_noise()

    def _is_past(self):
        return moment_of(self._sitting.state) > self._moving or self._sitting.state["ending"]

    def _is_waiting(self):
        """Whether the page may yet have a move to give."""
        if self._is_past():
            return False
        if self._sitting.just_the_horde:
            return any(map(awaits_dice, self._referee.still_to_move()))
        return self._sitting.state["phase"] != Phase.HORDE_MOVE and bool(self._miscalled())

    def _moves(self):
        """What people can do now. They roll for a charger that is in another's way."""
        orders = [order for order in self._referee.still_to_move() if self._is_worth_moving(order)]
        in_the_way = {other for order in orders for other in order["waits_for"]}
        theirs = self._rolled_by_players | in_the_way
        return [order for order in orders if order["id"] in theirs or not awaits_dice(order)]

    def _is_worth_moving(self, order):
        stays_put = is_near(self._careful[order["id"]].pose, pose_of(order["ghost"]), *_NOT_WORTH_MOVING)
        return order["action"] == Action.CHARGE or not stays_put

    def _make(self, orders):
        for order in orders:
            self._referee.moved.add(order["id"])
            self._move(order)
        self._sitting.wait_for_the_hands()

    def _move(self, order):
        careful, hands, zombie = self._careful, self._hands, order["id"]
        goal, made_it, prey = pose_of(order["ghost"]), order["reached"], order["target"]
        if order["action"] == Action.CHARGE:
            self._referee.befalls(zombie)
        if awaits_dice(order):
            dice = next(careful.dice), next(careful.dice)
            made_it = self._master.calls[zombie] = sum(dice) >= order["needs"]
            if not made_it:
                models = (careful.game.model(careful[each]) for each in (zombie, prey))
                goal = walk_order(careful.game.table, *models, max(dice)).end
        self._sitting.trace(f"goal: {zombie} to ({goal.x:.1f}, {goal.y:.1f}) {goal.facing:.0f}°, {made_it=}")
        if made_it and careful[prey] in careful.game.heroes:
            self._referee.befalls(prey)
            hands.move(zombie, hands.against(zombie, prey, goal.at))
            careful.set_foes(zombie, [prey])
        else:
            hands.move(zombie, hands.roughly(zombie, goal))

    def _miscalled(self):
        """The charges that players rolled, and that the page does not show as they fell."""
        orders = self._referee.orders
        return {
            zombie: made_it
            for zombie, made_it in self._master.calls.items()
            if zombie in orders
            and orders[zombie]["action"] == Action.CHARGE
            and orders[zombie]["reached"] is not made_it
            and self._master.is_offered(do="call_charge", id=zombie, made_it=made_it)
            and not self._master.is_pressed(do="call_charge", id=zombie, made_it=made_it)
        }

    def _call_charges(self):
        if not self._sitting.just_the_horde:
            for zombie, made_it in self._miscalled().items():
                self._master(None, do="call_charge", id=zombie, made_it=made_it)

    def _follow_the_page(self):
        """Zombies that the game has moved on without are put where it has them."""
        shown = models_of(self._sitting.state)
        for order in self._referee.still_to_move() if self._is_past() else ():
            model = shown.get(order["id"])
            if model and (model["engaged_with"] or math.dist(order["path"][0], pose_of(model).at) > 1):
                self._referee.moved.add(order["id"])
                self._table.put_as_shown(model)
        self._sitting.wait_for_the_hands()
