"""The little that the demo's game master has to tap: answers, and what the camera cannot see."""

from collections.abc import Iterator, Mapping

from rules.combat.charts import Fate
from rules.commands import Command
from rules.commands.answers import TurnInto
from rules.commands.overrides import Adjust, SetFate, SetNoise, Slay
from rules.following.question import Answer, Question, Reading, Topic
from rules.game.fighter import Deed, MarkerId, is_bump
from rules.game.landing import touches
from rules.game.state import Game
from rules.table import Side
from server.live.demo.hands import pose_of
from vision.simulated import Figure


def news(before: Game, after: Game) -> Iterator[Command]:
    """What the players' dice have done that no camera can see."""
    for hero in before.heroes:
        now = after.fighters[hero.id]
        if now.did(Deed.SHOT) and not hero.did(Deed.SHOT):
            victims = (kill.victim for kill in after.kills[len(before.kills) :] if kill.killer == hero.id)
            victim = next(victims, None)
            yield Slay(id=victim, by=hero.id) if victim else SetNoise(id=hero.id, noisy=True)
        if now.side is Side.HERO:
            yield from [Adjust(id=hero.id, counter="tokens", by=1)] * (now.tokens - hero.tokens)


def untold_fates(before: Game, after: Game, game: Game) -> Iterator[Command]:
    """A command for each fate that the players' dice have dealt, and of which `game` has heard nothing."""
    for fighter in game.in_play:
        was, now = before.fighters.get(fighter.id), after.fighters.get(fighter.id)
        if was is None or now is None:
            continue
        if now.removed:
            killers = (kill.killer for kill in after.kills[len(before.kills) :] if kill.victim == fighter.id)
            yield Slay(id=fighter.id, by=next(killers, None))
        elif now.side is Side.ZOMBIE and now.marker != fighter.marker == was.marker:
            yield TurnInto(id=fighter.id, marker=now.marker)
        elif now.down != fighter.down == was.down:
            yield SetFate(id=fighter.id, fate=Fate.DOWN if now.down else Fate.STANDS)


def true_answer(question: Question, game: Game, known: Game, figures: Mapping[MarkerId, Figure]) -> Answer:
    """The first answer that fits the table, and the game as the players know it."""
    subject = game.fighters.get(question.about[0])
    figure = figures.get(subject.marker) if subject else None

    def fits(answer: Answer) -> bool:
        match answer.reading:
            case Reading.KILLED_BY:
                told = ((kill.killer, kill.victim) for kill in known.kills)
                return figure is None and (str(answer.other), question.about[0]) in told
            case Reading.DEAD | Reading.TURNED:
                return figure is None
            case Reading.DOWN:
                return figure is not None and figure.down
            case Reading.STANDS:
                return figure is not None and not figure.down
            case Reading.CHARGED:
                prey = game.fighters[str(answer.other)]
                return figure is not None and touches(game, pose_of(figure).at, prey)
            case Reading.MOVED if question.topic is Topic.COVERED:
                start = game.fighters[question.about[0]].start
                return figure is not None and not is_bump(start, pose_of(figure))
            case Reading.FIGHTING | Reading.BELONGS_THERE | Reading.MOVED | Reading.MOVE_ON | Reading.NOTHING:
                return True
        return False

    return next(filter(fits, question.answers))
