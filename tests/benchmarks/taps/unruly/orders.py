"""Whether the page's orders are those of a careful table."""

import math
from dataclasses import replace
from functools import cache
from random import Random

from rules.game.fighter import is_near
from rules.horde import plan_horde
from rules.orders import STAYING, Action
from rules.table import Model, Pose, Side
from tests.benchmarks.taps.unruly.sitting import models_of

READING_IN, READING_DEG = 0.25, 8
"""How far a good reading can be from where a hand meant to put the model."""
_FLUSH_IN = 2.5
"""The game stores a fight flush, on a face of its own choice, while on the table the collars touch."""
_SAME_END_IN = 1
_ROUNDING = 0.001, 0.1
_TIE_IN, _TIE_TRIES = 0.1, 6


def pose_of(shown):
    return Pose(shown["x"], shown["y"], shown["facing"])


def stays(order):
    return order is None or order["action"] in STAYING


class Yardstick:
    """The planner's orders for the table as the heroes' turn really left it.

    Where the page has a model within a reading's error, the page's place is taken, which settles ties and
    the limits of ranges its way. So is the page's word on the noise of the `unknowable`.
    """

    def __init__(self, table, state, game, unknowable):
        self._table, self._shown, self._unknowable = table, models_of(state), unknowable
        self._exact = {model.id: model.pose for model in game.table.models}
        """The page rounds its places, which can close a face of a fight that is exactly free."""
        self._plan = cache(self._plan)
        self._read()

    def see_the_freed(self, state):
        """Reads anew those whose fights the page has only now ended. It had them flush, and they are not."""
        for name, shown in models_of(state).items():
            if self._shown.get(name, shown)["engaged_with"] and not shown["engaged_with"]:
                self._shown[name] = shown
        self._read()

    def agrees(self, zombie, order, doubted=frozenset(), *, to_its_end):
        """Whether this order, or None, is right, were the page right about the `doubted` models."""
        if zombie in doubted:
            return True
        ways = ("shown", "gone", "down") if doubted else ("shown",)
        plans = (self._plan(doubted, way, shake) for shake in range(_TIE_TRIES) for way in ways)
        return any(_is_same(order, plan.get(zombie), to_its_end) for plan in plans)

    def order_for(self, zombie):
        return self._plan(frozenset(), "shown", 0).get(zombie)

    def places_of(self, model_id):
        """Where it stood, and where the page had it."""
        shown = [pose_of(self._shown[model_id]).at] if model_id in self._shown else []
        return [self.models[model_id].pose.at, *shown]

    def misplaced(self):
        both = self.models.keys() & self._shown.keys()
        return frozenset(
            name
            for name in both
            if not is_near(self.models[name].pose, pose_of(self._shown[name]), *_ROUNDING)
        )

    def lagging(self):
        """The models that are gone or down, and that the page still had standing."""
        return frozenset(
            name
            for name, shown in self._shown.items()
            if name not in self.models or self.models[name].down > shown["down"]
        )

    def misread(self):
        """In words, how the page's models differ from the table's."""
        notes = [f"{model_id} is gone" for model_id in self._shown.keys() - self.models.keys()]
        for model in self.models.values():
            if model.id not in self._shown:
                notes.append(f"{model.id} is still there")
                continue
            shown = self._as_shown(model.id)
            for name in ("side", "down", "noisy") if model.side is Side.HERO else ("side", "down"):
                if (true := getattr(model, name)) != getattr(shown, name):
                    notes.append(f"{model.id} has {name}={true}")
            if set(model.engaged_with) != set(shown.engaged_with):
                notes.append(f"{model.id} fights {list(model.engaged_with)}")
            if not is_near(model.pose, shown.pose, *_ROUNDING):
                turn = abs((model.pose.facing - shown.pose.facing + 180) % 360 - 180)
                notes.append(f'{model.id} is {math.dist(model.pose.at, shown.pose.at):.1f}" {turn:.0f}° off')
        return ", ".join(sorted(notes)) or "the page has every model right"

    def _read(self):
        self.models = {
            each.id: self._as_read(each, each.id in self._unknowable) for each in self._table.models
        }
        self._plan.cache_clear()

    def _as_read(self, model, is_unknowable):
        shown = self._shown.get(model.id)
        if shown is None:
            return model
        is_flush = model.engaged_with or shown["engaged_with"]
        slack = (_FLUSH_IN, 180) if is_flush or model.down else (READING_IN, READING_DEG)
        pose = pose_of(shown) if is_near(model.pose, pose_of(shown), *slack) else model.pose
        if is_near(pose, exact := self._exact.get(model.id, pose), *_ROUNDING):
            pose = exact
        return replace(model, pose=pose, acted=shown["noisy"] if is_unknowable else model.acted)

    def _as_shown(self, model_id):
        shown = self._shown[model_id]
        return Model(
            model_id,
            Side(shown["side"]),
            pose_of(shown),
            shown["base_mm"],
            acted=shown["noisy"],
            down=shown["down"],
            engaged_with=tuple(shown["engaged_with"]),
        )

    def _plan(self, doubted, way, shake):
        """`way` says how a doubted zombie is left out of play, if it is. Each `shake` is another reading."""
        models = {name: model for name, model in self.models.items() if name not in doubted}
        for model in map(self._as_shown, sorted(doubted & self._shown.keys())):
            if model.side is Side.HERO or way == "shown":
                models[model.id] = model
            elif way == "down":
                models[model.id] = replace(model, down=True)
        chance, error = Random(shake), _TIE_IN if shake else 0

        def placed(model):
            foes = {foe for foe in model.engaged_with if foe in models and foe not in doubted}
            foes |= {foe for foe in doubted & models.keys() if model.id in models[foe].engaged_with}
            x, y = (each + chance.uniform(-error, error) for each in model.pose.at)
            return replace(model, pose=Pose(x, y, model.pose.facing), engaged_with=tuple(sorted(foes)))

        table = replace(self._table, models=tuple(map(placed, models.values())))
        return {order.id: order for order in plan_horde(table)}


def _is_same(shown, true, to_its_end):
    if true is None or true.action in STAYING:
        return stays(shown)
    if stays(shown) or shown["target"] != true.target:
        return False
    if to_its_end:
        return shown["action"] == true.action and math.dist(shown["path"][-1], true.end.at) <= _SAME_END_IN
    # Dice and rough landings turn charges into walks and back, and shift their ends.
    return shown["action"] == true.action or {shown["action"], true.action} == {Action.CHARGE, Action.ADVANCE}
