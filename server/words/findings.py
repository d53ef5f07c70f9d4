"""The camera's conclusions in plain words."""

from rules.game.clues import Finding
from rules.game.history import Step
from server.words.language import N_, say
from server.words.names import namer
from server.words.shipped import terrain_name

_FINDINGS = {
    Finding.HORDE_SET_OFF: N_("The horde has set off."),
    Finding.CHARGES_MADE: N_("The charges count as they stand."),
    Finding.CHARGES_LEFT: N_("The charges that are left are rolled."),
    Finding.HORDE_MOVED: N_("The horde has moved."),
    Finding.FIGHT: N_("{name} charges {other}."),
    Finding.KILL: N_("{other} destroys {name}."),
    Finding.PUT_BACK: N_("{name} is back in its fight, and was not destroyed."),
    Finding.STANDS: N_("{name} stands up."),
    Finding.REPLACED: N_("{name} has a zombie's model."),
    Finding.WAVE: N_("The wave has arrived."),
    Finding.COMEBACK: N_("{name} comes back as a new hero."),
    Finding.PIECE_MOVED: N_("The {name} has been moved, and its outline follows."),
}


def finding_line(step: Step) -> str:
    """What the camera concluded in a step that is the camera's."""
    assert step.conclusion
    name_of = terrain_name if step.conclusion.finding is Finding.PIECE_MOVED else namer(step.after)
    name, other, *_ = [*map(name_of, step.conclusion.about), "", ""]
    line = say(_FINDINGS[step.conclusion.finding], name=name, other=other)
    is_a_new_round = step.after.round != step.before.round
    return f"{line} {say('Round {round} begins.', round=step.after.round)}" if is_a_new_round else line
