"""The truth: the whole game, played by the rules with no camera, on where the models really stand."""

from dataclasses import replace

from rules.commands import decide
from rules.commands.phases import Advance, RollFor
from rules.game.fighter import Fighter
from rules.game.history import fold
from rules.game.reckoning import Reckoning
from rules.game.state import Fight, Game, Phase
from rules.table import Pose, Side
from server.dice import program_dice


class Careful:
    """Unlike the program's game, it has those who fight collar to collar, and not flush."""

    def __init__(self, set_up, figures, chance):
        self.game, self.dice = Game(), program_dice(chance)
        self.early = {}
        """Where the heroes stood who have already made their next turn's move."""
        for command in set_up:
            self.do(command)
        fighters = {}
        for marker, figure in figures.items():
            pose = Pose(figure.x, figure.y, figure.facing)
            fighter = self.game.fighters.get(marker) or Fighter(marker, marker, Side.ZOMBIE, pose, pose)
            fighters[marker] = replace(fighter, pose=pose, start=pose)
        self.game = replace(self.game, fighters=fighters)
        self.do(Advance())

    def __getitem__(self, model_id):
        return self.game.fighters[model_id]

    def after(self, command):
        return fold(self.game, decide(self.game, command, self.dice, 0))

    def do(self, command):
        self.game = self.after(command)

    def change(self, model_id, **changes):
        self.game = self.game.changing(model_id, **changes)

    def set_foes(self, zombie, heroes):
        others = (fight for fight in self.game.fights if fight.zombie != zombie)
        self.game = replace(self.game, fights=(*others, *(Fight(hero, zombie) for hero in heroes)))

    def roll(self):
        """Rolls this phase's dice, and gives what they come to. They count once it is left."""
        self.do(RollFor())
        return Reckoning(self.game).outcomes

    def leave_phase(self):
        self.do(Advance())

    def leave_the_hordes_moves(self):
        self.game = replace(self.game, phase=Phase.HORDE_MOVE, orders=(), carried_out=frozenset())
        self.leave_phase()

    def is_free(self, model_id):
        return not (self[model_id].removed or self[model_id].down or self.game.enemies_of(model_id))

    def are_fighting(self, hero, zombie):
        return any((fight.hero, fight.zombie) == (hero, zombie) for fight in self.game.fights)

    def killer_of(self, zombie):
        return next((kill.killer for kill in reversed(self.game.kills) if kill.victim == zombie), None)

    def plight(self, model_id):
        return plight_of(self.game, model_id)


def plight_of(game, model_id):
    """A model's side, whether it is down, and whom it fights. None if it is gone."""
    fighter = game.fighters.get(model_id)
    if fighter is None or fighter.removed:
        return None
    return fighter.side, fighter.down, frozenset(foe.id for foe in game.enemies_of(model_id))


def plight_in(state, model_id):
    """As `plight_of`, by the page."""
    for model in state["models"]:
        if model["id"] == model_id:
            return Side(model["side"]), model["down"], frozenset(model["engaged_with"])
    return None
