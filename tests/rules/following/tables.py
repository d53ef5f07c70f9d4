"""A small table under a camera, and what people do to it."""

from dataclasses import astuple

from rules.commands.setup import ChangeOptions
from rules.game.contact import ghost_of
from rules.game.options import Options
from rules.game.state import HORDE_PHASES
from rules.play.horde import preview
from tests.match import Match

WALKERS = "Z1", "Z2", "Z3"


def filmed(*, just_the_horde, **profile):
    """Round 1. H1 and H2 stand in the middle, and three zombies have far to walk."""
    match = Match(fear=False).do(ChangeOptions(options=Options(just_the_horde=just_the_horde)))
    match.hero(24, 24, 0, **profile).hero(18, 22, 270)
    return match.zombie(24, 46, 180).zombie(46, 24, 270).zombie(24, 2, 0).film().advance()


def join(match, x, y, facing):
    """Another zombie, on the table and in the game."""
    marker = f"Z{sum(model.startswith('Z') for model in match.game.fighters) + 1}"
    return match.zombie(x, y, facing).see(**{marker: (x, y, facing)})


def in_a_fight(match):
    """Z4 fights H1, from the north."""
    return join(match, 24, 25.8, 180).fight("H1", "Z4")


def orders(match):
    game = match.game
    return {order.id: order for order in (game.pending if game.phase in HORDE_PHASES else preview(game))}


def move_the_horde(match, *zombies):
    """Puts each on its ghost in turn, as the page shows it at that moment."""
    for zombie in zombies or WALKERS:
        match.see(**{zombie: astuple(ghost_of(orders(match)[zombie]))})
    return match


def asked(match):
    return [(question.topic, *question.about) for question in match.questions]


def answer(match, reading, other=None, *dice):
    answers = (each for question in match.questions for each in question.answers)
    return match.do(next(a.command for a in answers if (a.reading, a.other) == (reading, other)), *dice)


def findings(match):
    return [step.conclusion.finding for step in match.history.past if step.conclusion]
