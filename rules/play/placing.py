"""A model put somewhere by the game master's hand, and not by the camera's word."""

import math

from rules.frozen import replace
from rules.game import events
from rules.game.clues import Sign, Weight
from rules.game.fighter import NUDGE_IN
from rules.game.state import Phase
from rules.play import arriving, horde, moving
from rules.play.doubting import note
from rules.play.play import Play
from rules.table import ModelId, Pose

_CORRECTION_IN = 1.1
"""Up to this, a step with the arrow keys among them, it corrects a zombie's place and is not its move."""


def put(play: Play, model_id: ModelId, pose: Pose) -> None:
    """Puts a model somewhere.

    Putting a zombie on its ghost carries its order out, and so does any real move once the horde moves.
    A charger that is moved before its dice are told shows by its place whether it made it.
    """
    game, fighter = play.game, play.fighter(model_id)
    clue = game.clue_of(fighter)
    if clue and clue.sign in (Sign.HIDDEN, Sign.BARE, Sign.UNSEEN):  # this says where it is
        note(play, fighter.marker, replace(clue, weight=Weight.EXPLAINED))
        game = play.game
    distance = math.dist(pose.at, fighter.pose.at)
    if game.enemies_of(model_id) and distance <= NUDGE_IN:
        pose = replace(fighter.pose, facing=pose.facing)
    else:
        moving.leave_fights(play, fighter)
    order = game.pending_for(model_id)
    if order and arriving.land(play, order, pose, by_hand=True):
        return
    if not game.enemies_of(model_id) and arriving.mend(play, fighter, pose):
        return
    is_its_turn = game.phase is Phase.HORDE_MOVE or (order is not None and order.dice is not None)
    if order and is_its_turn and distance > _CORRECTION_IN:
        horde.carry_out(play, order, pose)
        return
    play.emit(events.Moved(id=model_id, pose=pose, start=pose if game.phase is Phase.SETUP else None))
    if model_id in game.carried_out and distance <= _CORRECTION_IN:
        horde.reconsider(play, new_charges=False)  # it is only being set straight after its move
    else:
        horde.follow_the_table(play, {model_id} if order else None)
