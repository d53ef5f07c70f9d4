"""What people do to the models. Each deed is given to the simulated hands, and is true from then on."""

import math
from dataclasses import replace

from rules.game.contact import COLLARS_TOUCH_IN
from rules.geometry import ahead, bearing, compass
from rules.horde.manoeuvres import step_clear
from rules.table import Pose, Side
from server.live.rough_hands import roughly
from vision.simulated import Move

HOLD_S = 10
_BUMP_IN = 0.3, 0.92
"""With a hand's slip and a reading's error, that is up to an inch."""
_ROOM_IN = 1.3


class Hands:
    def __init__(self, sitting, careful, referee, chance, most_slip_in):
        self._sitting, self._careful, self._referee, self._chance = sitting, careful, referee, chance
        self._most_slip_in, self._trophies, self._bumped_in = most_slip_in, {}, {}

    def move(self, model_id, pose):
        self._referee.walks(model_id)
        self._careful.change(model_id, pose=pose)
        self.set_down(model_id)

    def set_down(self, model_id, **how):
        """Puts a model where the truth has it, standing or tipped over."""
        fighter = self._careful[model_id]
        self._carry(model_id, fighter.pose, down=fighter.down, **how)

    def roughly(self, model_id, goal):
        pose = roughly(goal, self._chance, self._others(model_id))
        if math.dist(pose.at, goal.at) > self._most_slip_in:
            return goal
        return replace(pose, x=min(47, max(1, pose.x)), y=min(47, max(1, pose.y)))

    def against(self, model_id, prey, side):
        """Collar to collar with the prey, on the side toward a point, or as near to it as there is room."""
        at, chance = self._careful[prey].pose.at, self._chance
        way, gap = bearing(at, side) + chance.uniform(-12, 12), COLLARS_TOUCH_IN + chance.uniform(-0.1, 0.2)
        spots = [ahead(at, way + swing, gap) for swing in sorted(range(-180, 180, 15), key=abs)]
        spot = next((spot for spot in spots if self._has_room(model_id, spot)), spots[0])
        return Pose(*spot, compass(bearing(spot, at) + chance.gauss(0, 8)))

    def take_away(self, zombie):
        """Into a pocket, or now and then to the table's edge as a trophy."""
        pose = self._careful[zombie].pose
        spot = self._chance.choice([1, 47]), self._chance.uniform(8, 40)
        if self._chance.random() < 1 / 3 and self._has_room(zombie, spot, 2.5):
            self._trophies[zombie] = spot
            self._carry(zombie, Pose(*spot, self._chance.uniform(0, 360)))
        else:
            self._carry(zombie, pose, pocketed=True)

    def hold(self, model_id):
        self._referee.is_toyed_with(model_id)
        self.set_down(model_id, held_s=HOLD_S)

    def show_off(self, model_id):
        """Stands it in front of somebody for a few seconds, and puts it back by eye."""
        chance, game, before = self._chance, self._careful.game, self._sitting.state
        self._referee.is_toyed_with(model_id)
        self._referee.shown_off = {model_id}
        spot = Pose(chance.uniform(8, 40), chance.choice([3, 45]), chance.uniform(0, 360))
        self._carry(model_id, step_clear(game.table, replace(game.model(game.fighters[model_id]), pose=spot)))
        self._sitting.wait_for_the_hands()
        self._sitting.wait(chance.uniform(2, 5))
        if not self.bump(model_id, (0, 0.3)):
            self.set_down(model_id)
        if self._careful.game.enemies_of(model_id):
            self._sitting.settle()
        self._referee.is_put_back(model_id, before)

    def bump(self, model_id, inches=_BUMP_IN):
        """False if it was bumped only lately, since two bumps could add up to a move."""
        fighter, chance, number = self._careful[model_id], self._chance, self._careful.game.round
        east, north = ahead((0, 0), chance.uniform(0, 360), chance.uniform(*inches))
        twist = chance.uniform(-15, 15)

        def shifted(pose):
            return Pose(pose.x + east, pose.y + north, compass(pose.facing + twist))

        at = shifted(fighter.pose).at
        is_clear = self._has_room(model_id, at) and all(1 < each < 47 for each in at)
        if not is_clear or number - self._bumped_in.get(model_id, -1) < 2:
            return False
        self._bumped_in[model_id] = number
        self._referee.is_toyed_with(model_id)
        self._careful.change(model_id, pose=shifted(fighter.pose), start=shifted(fighter.start))
        self.set_down(model_id)
        return True

    def reach_across(self, model_id):
        """An arm rests over the model for a while."""
        self._referee.is_toyed_with(model_id)
        self._sitting.trace(f"arm: over {model_id}")
        self._sitting.room.reach_across(*self._careful[model_id].pose.at, self._chance.uniform(2, HOLD_S))

    def is_plainly_apart(self, at):
        """Whether a hero who stands here would be taken for one that has not charged."""
        zombies = (other for other in self._careful.game.in_play if other.side is Side.ZOMBIE)
        return all(math.dist(at, zombie.pose.at) > COLLARS_TOUCH_IN + 1 for zombie in zombies)

    def _others(self, model_id):
        models = [other.pose.at for other in self._careful.game.in_play if other.id != model_id]
        return [*models, *self._trophies.values()]

    def _has_room(self, model_id, spot, inches=_ROOM_IN):
        return all(math.dist(spot, other) >= inches for other in self._others(model_id))

    def _carry(self, model_id, pose, **how):
        self._sitting.trace(f"hand: {model_id} to ({pose.x:.1f}, {pose.y:.1f}) {pose.facing:.0f}° {how}")
        self._sitting.room.camera.carry([Move(model_id, (pose.at,), pose.facing, **how)])
