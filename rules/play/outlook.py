"""What moving on will lead to, found by playing it out on a copy of the game."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import repeat

from rules.game import events
from rules.game.fighter import MarkerId
from rules.game.state import ONE_DIE_PHASES, REFORM_PHASES, Game, Phase
from rules.play import flow
from rules.play.play import Play, Refusal


@dataclass(frozen=True)
class Outlook:
    passed: tuple[Game, ...]
    """The game as it will be in each phase that needs no screen of its own."""
    stops: tuple[Phase | None, ...]
    """The phase after `passed`, or None for the end of the game. There are two if dice have yet to decide.

    `HORDE_CHARGE` stands for the horde's turn, which has no charges to wait for if its orders hold none.
    """

    @property
    def beside(self) -> list[Game]:
        """The games of `passed` whose dice can be told now."""
        return [game for game in self.passed if game.phase in ONE_DIE_PHASES]


def outlook(game: Game, now_s: float, in_view: Collection[MarkerId]) -> Outlook:
    """Phases of one die are passed, and so are reforms if a camera sees the heroes turn."""
    if game.ending:
        return Outlook((), (None,))
    passable = () if game.phase is Phase.SETUP else ONE_DIE_PHASES + (REFORM_PHASES if in_view else ())
    unlucky = Play(game, repeat(1), now_s, in_view=in_view)
    try:
        courses = [list(_course(unlucky, passable))]
    except Refusal:  # a side is still empty
        return Outlook((), (Phase.HEROES_MOVE,))
    if any(isinstance(event, events.Rolled) for event in unlucky.events()):
        courses.append(list(_course(Play(game, repeat(6), now_s, in_view=in_view), passable)))
    passed: list[Game] = []
    while True:
        steps = [course[len(passed)] for course in courses]
        phases = tuple(dict.fromkeys(phase for phase, _ in steps))
        if len(phases) > 1 or phases[0] not in passable:
            return Outlook(tuple(passed), phases)
        passed.append(steps[0][1])


def _course(play: Play, passable: Collection[Phase]) -> Iterator[tuple[Phase | None, Game]]:
    """Each phase to come with the game in it, up to the first that is not passed."""
    while True:
        if _leads_on_regardless(play.game):
            play.emit(events.PhaseClosed())
        else:
            flow.advance(play)
        phase = flow.phase_to_begin(play)
        if phase is None or phase not in passable:
            yield phase, play.game
            return
        flow.begin_phase(play, phase)
        yield phase, play.game


def _leads_on_regardless(game: Game) -> bool:
    """Whether the horde's moves, which are slow to play out, cannot change which phase is next."""
    if game.phase is Phase.HORDE_MOVE:
        return game.options.just_the_horde and not any(hero.fleeing for hero in game.heroes)
    return game.phase is Phase.HORDE_CHARGE
