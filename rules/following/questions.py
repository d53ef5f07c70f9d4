"""What the table leaves unclear. Questions are worked out from the game and its clues, and never stored."""

from collections.abc import Collection, Iterator

from rules.commands.answers import TurnInto
from rules.commands.evening import ComeBack
from rules.commands.overrides import Restore
from rules.commands.phases import Advance
from rules.commands.pieces import FollowPiece, KeepPiece, RemovePiece
from rules.commands.setup import AddZombie, Enlist
from rules.following.about_a_model import question_about
from rules.following.question import Answer, Question, Reading, Topic, nothing
from rules.following.stand_ins import stand_ins
from rules.game.clues import Sign, Weight
from rules.game.doubts import is_gone
from rules.game.fighter import Fighter, MarkerId, Player, side_of
from rules.game.landing import is_where_it_fell, stragglers
from rules.game.newcomers import may_come_back, new_heros_place, waiting_at_the_edge
from rules.game.state import Game, Phase
from rules.play.arriving import early_movers, set_off
from rules.table import Side, by_number


def questions(game: Game) -> Iterator[Question]:
    replaced = list(stand_ins(game))
    yield from (_replaced(fighter, marker) for fighter, marker in replaced)
    if game.phase is Phase.SETUP:
        yield from _about_many(Topic.UNDEPLOYED, [z for z in game.zombies if is_gone(game, z)])
    else:
        accounted_for = {fighter.id for fighter, _ in replaced} | {zombie.id for zombie in early_movers(game)}
        for fighter in game.in_play:
            if fighter.id not in accounted_for and (question := question_about(game, fighter)):
                yield question
        move_on = Answer(Reading.MOVE_ON, Advance())
        yield from _about_many(Topic.SET_OFF, set_off(game), move_on)
        ahead = [hero.marker for hero in game.heroes if game.sign_of(hero) is Sign.AHEAD]
        if ahead and (left := tuple(order.id for order in stragglers(game))):
            yield Question(Topic.LEFT_BEHIND, left, (move_on, nothing(*ahead)))
        yield from _about_pieces(game)
    yield from _strangers(game, but={marker for _, marker in replaced})


def _about_pieces(game: Game) -> Iterator[Question]:
    for number, (key, piece) in enumerate(game.pieces.items()):
        if (clue := game.piece_clues.get(key)) and clue.is_open:
            if clue.lies:
                topic, yes = Topic.PIECE_MOVED, Answer(Reading.PUSHED, FollowPiece(key=key))
            else:
                topic, yes = Topic.PIECE_GONE, Answer(Reading.TAKEN_AWAY, RemovePiece(number=number))
            yield Question(
                topic, (piece.name,), (yes, Answer(Reading.NOTHING, KeepPiece(key=key))), piece=key
            )


def _about_many(topic: Topic, fighters: list[Fighter], *answers: Answer) -> Iterator[Question]:
    if fighters:
        markers = (fighter.marker for fighter in fighters)
        yield Question(topic, tuple(fighter.id for fighter in fighters), (*answers, nothing(*markers)))


def _replaced(fighter: Fighter, marker: MarkerId) -> Question:
    turned = Answer(Reading.TURNED, TurnInto(id=fighter.id, marker=marker))
    joins = Answer(Reading.JOINS, AddZombie(marker=marker))
    return Question(Topic.REPLACED, (fighter.id, marker), (turned, joins, nothing(marker)))


def _strangers(game: Game, but: Collection[MarkerId]) -> Iterator[Question]:
    """A question for each marker on the table that no model stands on, unless it is only a trophy."""
    taken = {*but, *waiting_at_the_edge(game), *(fighter.marker for fighter in game.in_play)}
    for marker in sorted(game.sightings.keys() - taken, key=by_number):
        clue = game.clues.get(marker)
        if clue and clue.weight is Weight.EXPLAINED:
            continue
        answers = _for_a_hero(game, marker) if side_of(marker) is Side.HERO else _for_a_zombie(game, marker)
        if answers:
            yield Question(Topic.STRANGER, (marker,), (*answers, nothing(marker)), marker)


def _for_a_hero(game: Game, marker: MarkerId) -> list[Answer]:
    late_player = Answer(Reading.ENLISTS, Enlist(player=Player(), marker=marker))
    owner = game.fighters.get(marker)
    if owner is None:
        return [] if marker in game.last_on_markers else [late_player]
    if owner.side is Side.HERO:
        is_back = Answer(Reading.IS, Restore(id=owner.id, side=Side.HERO), owner.id)
        return [is_back, late_player] if owner.removed else []
    is_waiting = may_come_back(game, owner) and game.phase.turn is Side.HERO
    if is_waiting and marker in game.clues and new_heros_place(game, owner, marker):
        return [Answer(Reading.COMES_BACK, ComeBack(id=owner.id), owner.id)]
    return []


def _for_a_zombie(game: Game, marker: MarkerId) -> list[Answer]:
    if fallen := game.last_on_markers.get(marker):
        # One that the camera took for a kill may have been put back where it stood.
        clue, lies = game.clues.get(marker), game.sightings[marker]
        is_suspect = clue and clue.sign is Sign.APPEARED and clue.rival
        alive = Answer(Reading.ALIVE, Restore(id=fallen.id, side=Side.ZOMBIE))
        return [alive] if is_suspect and is_where_it_fell(fallen, lies) else []
    if marker in game.fighters:
        return []
    turned = (zombie for zombie in game.zombies if side_of(zombie.marker) is Side.HERO)
    stands_in = (Answer(Reading.IS, TurnInto(id=zombie.id, marker=marker), zombie.id) for zombie in turned)
    return [Answer(Reading.JOINS, AddZombie(marker=marker)), *stands_in]
