"""What the table shows so plainly that the game decides it unasked. Only fresh clues are enough."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rules.combat.charts import Fate
from rules.commands import Command, obey
from rules.commands.answers import TurnInto
from rules.commands.evening import ComeBack, Reinforce
from rules.commands.movement import Charge, RollCharges
from rules.commands.overrides import Restore, SetFate, SetFight, Slay
from rules.commands.phases import Advance, Mark, Tally
from rules.commands.pieces import FollowPiece
from rules.following.stand_ins import stand_ins
from rules.following.turns import turn_passed
from rules.frozen import replace
from rules.game import events
from rules.game.charges import has_charged_home
from rules.game.clues import Finding, Sign, Weight
from rules.game.deployment import DEPLOY_WITHIN
from rules.game.doubts import fates_told, may_lie_hidden
from rules.game.events import Event
from rules.game.fighter import BUMP_IN, NUDGE_IN, Deed, Fighter, MarkerId
from rules.game.landing import enemies_reached, gap_to, is_where_it_fell, places_reached, touches
from rules.game.newcomers import (
    distance_to_the_wave,
    may_come_back,
    new_heros_place,
    own_marker,
    returning,
    waiting_at_the_edge,
)
from rules.game.state import COMBAT_PHASES, STAND_PHASES, TALLIED_PHASES, Game, Phase
from rules.play.play import Play
from rules.play.waiting import Watch
from rules.table import ModelId, Side

_COLLAR_TO_COLLAR_IN = 0.5
"""A hero that stops farther than this from a zombie's collar may not have meant to charge it."""
_AT_A_RING_IN = 3
"""A spare zombie that stands this near to one of a wave's rings is no trophy."""


@dataclass(frozen=True)
class Conclusion:
    """The table's one plain reading, as the commands that the game master would have given."""

    finding: Finding
    commands: tuple[Command, ...]
    about: tuple[ModelId, ...] = ()
    evidence: tuple[MarkerId, ...] = ()
    """The markers whose clues it uses up."""

    def decide(
        self, game: Game, dice: Iterator[int], now_s: float, in_view: Collection[MarkerId]
    ) -> tuple[Event, ...]:
        play = Play(game, dice, now_s, in_view=in_view)
        play.emit(events.Concluded(finding=self.finding, about=self.about))
        for marker in self.evidence:
            play.emit(events.Noticed(marker=marker, clue=replace(game.clues[marker], weight=Weight.USED)))
        for command in self.commands:
            obey(play, command)
        return play.events()


def conclusions(game: Game, watch: Watch | None, now_s: float) -> Iterator[Conclusion]:
    """Conclusions about terrain and single models come first, since the horde's orders hang on them."""
    for key, clue in game.piece_clues.items():
        if clue.lies and clue.weight is Weight.FRESH:
            yield Conclusion(Finding.PIECE_MOVED, (FollowPiece(key=key),), (game.pieces[key].name,))
    if game.phase is Phase.SETUP:
        return
    if any(clue.weight is Weight.FRESH for clue in game.clues.values()):
        for find in _put_back, _replaced, _comebacks, _kills, _risen, _fights, _wave:
            yield from find(game)
    finding = None if game.clock.stops_play_at(now_s) else turn_passed(game, watch)
    if finding:
        yield Conclusion(finding, (RollCharges() if finding is Finding.CHARGES_LEFT else Advance(),))


def _is_fresh(game: Game, marker: MarkerId, *signs: Sign) -> bool:
    clue = game.clues.get(marker)
    return clue is not None and clue.weight is Weight.FRESH and clue.sign in signs


def _rival(game: Game, marker: MarkerId) -> Fighter | None:
    return game.hero(game.clues[marker].rival)


def _kills(game: Game) -> Iterator[Conclusion]:
    """A zombie that is lifted out of a fight with one hero is that hero's kill."""
    for zombie in game.zombies:
        is_bare = _is_fresh(game, zombie.marker, Sign.BARE) and not _may_be_there(game, zombie)
        is_gone = is_bare or _is_fresh(game, zombie.marker, Sign.STRAYED)
        hero = _rival(game, zombie.marker) if is_gone else None
        # A turned hero's own model leaves the table to be replaced, or to come back.
        if hero is None or may_come_back(game, zombie) or zombie.marker == own_marker(game, zombie):
            continue
        kill: Command
        if game.options.just_the_horde:
            kill = Slay(id=zombie.id, by=hero.id)
        elif game.phase in COMBAT_PHASES and hero in game.enemies_of(zombie.id) and not hero.down:
            if Fate.DEAD in fates_told(game, zombie) or _has_struck_another(game, hero, zombie):
                continue
            kill = Mark(actor=hero.id, subject=zombie.id, what=Fate.DEAD)
        else:
            continue
        yield Conclusion(Finding.KILL, (kill,), (zombie.id, hero.id), (zombie.marker,))


def _may_be_there(game: Game, zombie: Fighter) -> bool:
    """Whether a zombie whose place seems bare may lie hidden, or be misread as a stranger on its spot."""
    lay = game.sightings.get(zombie.marker, zombie.pose)
    strangers = (lies for marker, lies in game.sightings.items() if marker not in game.last_on_markers)
    return may_lie_hidden(game, zombie) or any(math.dist(lay.at, each.at) <= NUDGE_IN for each in strangers)


def _has_struck_another(game: Game, hero: Fighter, zombie: Fighter) -> bool:
    """Whether a kill would rub out something that the hero's dice are said to have done."""
    struck = (
        each for (actor, victim), each in game.tally.items() if actor == hero.id and victim != zombie.id
    )
    return any(outcome.fate or outcome.wounds for outcome in struck)


def _put_back(game: Game) -> Iterator[Conclusion]:
    """A zombie that was taken for a kill, and is back in its fight, was only being shown round."""
    for marker, zombie in game.last_on_markers.items():
        hero = _rival(game, marker) if _is_fresh(game, marker, Sign.APPEARED, Sign.SHOWN) else None
        lies = game.sightings.get(marker)
        if hero is None or lies is None or game.clue_of(hero) or not touches(game, lies.at, hero):
            continue
        commands: tuple[Command, ...]
        if not zombie.removed and (hero.id, zombie.id) in game.tally and not hero.down:
            commands = (Tally(actor=hero.id, subject=zombie.id, result=None),)
        elif zombie.removed and is_where_it_fell(zombie, lies):
            fight = SetFight(hero=hero.id, zombie=zombie.id, engaged=True)
            commands = Restore(id=zombie.id, side=Side.ZOMBIE), fight
        else:
            continue
        yield Conclusion(Finding.PUT_BACK, commands, (zombie.id,), (marker,))


def _risen(game: Game) -> Iterator[Conclusion]:
    """A downed model whose marker shows again stands. One that is early waits for its turn."""
    for fighter in game.in_play:
        if not (fighter.down and _is_fresh(game, fighter.marker, Sign.SHOWN)):
            continue
        stands: Command
        if game.phase in STAND_PHASES and game.phase.turn is fighter.side:
            stands = Mark(actor=fighter.id, subject=fighter.id, what=Fate.STANDS)
        elif game.phase in TALLIED_PHASES or (fighter.side is Side.HERO and game.phase.turn is Side.ZOMBIE):
            continue
        else:
            stands = SetFate(id=fighter.id, fate=Fate.STANDS)
        yield Conclusion(Finding.STANDS, (stands,), (fighter.id,), (fighter.marker,))


def _fights(game: Game) -> Iterator[Conclusion]:
    """A hero that is put collar to collar with a zombie that it could charge has charged it."""
    for hero in game.heroes:
        if not _is_fresh(game, hero.marker, Sign.CONTACT) or hero.did(Deed.CHARGED):
            continue
        if game.clues[hero.marker].round != game.round:  # what was unclear then has become no plainer
            continue
        # A zombie that is in somebody's hand just now may be the one that was charged.
        reached = places_reached(game, hero)
        near = [z for z in reached if gap_to(game, hero.pose.at, z) <= _COLLAR_TO_COLLAR_IN]
        is_plain = len(near) == 1 and near[0] in enemies_reached(game, hero)
        if is_plain and has_charged_home(game, hero, near[0]):
            charge = Charge(id=hero.id, target=near[0].id, made_it=True)
            yield Conclusion(Finding.FIGHT, (charge,), (hero.id, near[0].id), (hero.marker,))


def _replaced(game: Game) -> Iterator[Conclusion]:
    """A zombie's marker that stands where a turned hero's has gone from is that model's."""
    for fighter, marker in stand_ins(game):
        if fighter.side is Side.ZOMBIE and _is_fresh(game, marker, Sign.APPEARED):
            yield Conclusion(
                Finding.REPLACED, (TurnInto(id=fighter.id, marker=marker),), (fighter.id,), (marker,)
            )


def _comebacks(game: Game) -> Iterator[Conclusion]:
    """A player who is out, and puts their spare hero in the centre, comes back."""
    for player in returning(game) if game.phase.turn is Side.HERO else ():
        marker = own_marker(game, player)
        if marker and _is_fresh(game, marker, Sign.APPEARED):
            lies = new_heros_place(game, player, marker)
            if lies and math.dist(lies.at, game.layout.middle) <= DEPLOY_WITHIN + BUMP_IN:
                yield Conclusion(Finding.COMEBACK, (ComeBack(id=player.id),), (player.id,), (marker,))


def _wave(game: Game) -> Iterator[Conclusion]:
    """Spare zombies that are put on a wave's rings join it, once all of them stand there."""
    markers = tuple(
        marker
        for marker in waiting_at_the_edge(game)
        if _is_fresh(game, marker, Sign.APPEARED)
        and game.clues[marker].round == game.round
        and distance_to_the_wave(game, marker) <= _AT_A_RING_IN
    )
    if markers and len(markers) == game.wave.due:
        yield Conclusion(Finding.WAVE, (Reinforce(markers=markers),), evidence=markers)
