"""What time makes of the table: a lifted model becomes a missing one, and a held move falls due."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rules.frozen import replace
from rules.game.clues import DISPLACED, OUT_OF_SIGHT, Clue, Sign, Weight
from rules.game.doubts import is_contact_in_doubt, rival_for_a_clue
from rules.game.fighter import Fighter, MarkerId
from rules.game.landing import is_at_its_place, is_far_astray, places_reached, stragglers
from rules.game.state import Game, Phase
from rules.play import horde
from rules.play.doubting import note
from rules.play.fates import hear_the_fight
from rules.play.play import Play
from rules.play.pushed import PieceSeen, watch_the_pieces
from rules.play.put_down import follow, may_heroes_move
from rules.table import Side

LEFT_FOR_GOOD_S = 12
"""People hold a model, or set it aside to show it off, for ten seconds or so."""
COVERED_S = 6
"""Dice and tape measures lie on a marker for less."""
STILL_S = 3
"""A table on which nothing has moved for so long is waiting for the game."""


@dataclass(frozen=True)
class Watch:
    """What the camera makes of the table at this moment. Each time is how long something has been so."""

    in_view: Collection[MarkerId] = ()
    bare_s: Mapping[MarkerId, float] = field(default_factory=dict)
    covered_s: Mapping[MarkerId, float] = field(default_factory=dict)
    buried_s: Mapping[MarkerId, float] = field(default_factory=dict)
    """These markers may well lie there still, but cannot be read."""
    rested_s: Mapping[MarkerId, float] = field(default_factory=dict)
    still_s: float = 0
    pieces: Mapping[str, PieceSeen | None] = field(default_factory=dict)
    """By their keys, the pieces of which anything is known. None for one that is in its outline."""


def follow_held_moves(play: Play) -> None:
    """Follows the models whose turn to move has come since they were put down."""
    for marker, clue in play.game.clues.items():
        fighter, lies = play.game.standing_on(marker), play.game.sightings.get(marker)
        if fighter and lies and _is_held(fighter, clue) and follow(play, fighter, lies):
            left = play.game.clues.get(marker)
            note(play, marker, left if left and left != clue else _carried_over(play.game, clue))


def _carried_over(game: Game, clue: Clue) -> Clue | None:
    is_unanswered = clue.sign is Sign.OUT_OF_TURN and clue.weight is not Weight.EXPLAINED
    return Clue(Sign.CARRIED_OVER, game.round) if is_unanswered and clue.round < game.round else None


def forget_what_is_settled(play: Play) -> None:
    """Drops the clues that play has overtaken.

    A model that came up to an enemy which has since gone has not charged the next one to come. And once the
    heroes' turn is over, it has been played with a late move counted in it.
    """
    game = play.game
    for fighter in game.in_play:
        sign = game.sign_of(fighter)
        is_alone = sign is Sign.CONTACT and not (game.enemies_of(fighter.id) or places_reached(game, fighter))
        if is_alone or (sign is Sign.CARRIED_OVER and game.phase.turn is Side.ZOMBIE):
            note(play, fighter.marker, None)


def _is_held(fighter: Fighter, clue: Clue) -> bool:
    if fighter.side is Side.HERO and clue.sign in (Sign.MOVED, Sign.OUT_OF_TURN, Sign.AHEAD):
        return True  # to explain such a move is to say that it is the next round's
    return clue.sign in (Sign.MOVED, Sign.RESTED) and clue.weight is not Weight.EXPLAINED


def keep_watch(play: Play, watch: Watch) -> None:
    watch_the_pieces(play, watch.pieces)
    if play.game.phase is Phase.SETUP:
        _miss_the_undeployed(play)
        return
    for fighter in play.game.in_play:
        if fighter.marker not in watch.in_view:
            _miss(play, fighter, watch)
        elif watch.rested_s.get(fighter.marker, 0) >= LEFT_FOR_GOOD_S:
            _leave_it_lying(play, fighter)
    if watch.still_s >= STILL_S and stragglers(play.game):
        for hero in heroes_gone_on(play.game):
            if play.game.clues[hero.marker].sign is not Sign.AHEAD:
                note(play, hero.marker, Clue(Sign.AHEAD, play.game.round))


def heroes_gone_on(game: Game) -> list[Fighter]:
    """The heroes who have been moved in the zombies' turn, as for the next round."""

    def has_gone_on(hero: Fighter) -> bool:
        clue = game.clues.get(hero.marker)
        if clue is None or clue.sign not in DISPLACED or game.sign_of(hero) is Sign.OUT_OF_TURN:
            return False
        return not (game.enemies_of(hero.id) or is_far_astray(game, hero, None))

    return [hero for hero in game.heroes if has_gone_on(hero)] if game.phase.turn is Side.ZOMBIE else []


def _miss_the_undeployed(play: Play) -> None:
    """Doubts the zombies that were spread on the page, and that the camera has never seen."""
    for zombie in play.game.zombies:
        if zombie.marker not in play.game.sightings and zombie.marker not in play.game.clues:
            note(play, zombie.marker, Clue(Sign.UNSEEN, play.game.round))


def _miss(play: Play, fighter: Fighter, watch: Watch) -> None:
    game, marker = play.game, fighter.marker
    old, sign = game.clues.get(marker), _sign_of_absence(fighter, watch)
    is_followed = old is not None and old.sign in (*DISPLACED, *OUT_OF_SIGHT)
    if not (is_followed or is_at_its_place(game, fighter, game.sightings.get(marker, fighter.pose).at)):
        # The game has moved the model, so its marker's last place ought to be bare. But it should show at
        # its new one, unless it is buried in a fight.
        if sign is Sign.BARE and not (fighter.down or game.enemies_of(fighter.id)):
            note(play, marker, Clue(sign, game.round, Weight.SPENT))
        return
    if sign is None or (old and not _supersedes(sign, old.sign)):
        return
    if sign is Sign.COVERED and is_contact_in_doubt(game, fighter):
        return  # whom it was fighting is asked first
    if old and is_followed and old.sign is not Sign.COVERED and sign is Sign.BARE:
        note(play, marker, replace(old, sign=sign, weight=_weight_once_bare(old)))
        return
    is_plain = not game.rewound and marker in game.sightings and marker not in watch.buried_s
    hear_the_fight(play, fighter)
    weight = Weight.FRESH if is_plain else Weight.SPENT
    note(play, marker, Clue(sign, game.round, weight, rival_for_a_clue(game, fighter, old)))


def _sign_of_absence(fighter: Fighter, watch: Watch) -> Sign | None:
    marker = fighter.marker
    if marker in watch.bare_s:
        return Sign.BARE if watch.bare_s[marker] >= LEFT_FOR_GOOD_S else Sign.LIFTED
    if fighter.down:
        is_covered = marker in watch.covered_s or watch.buried_s.get(marker, 0) >= COVERED_S
    else:
        is_covered = watch.covered_s.get(marker, 0) >= COVERED_S
    return Sign.COVERED if is_covered else None


def _supersedes(new: Sign, old: Sign) -> bool:
    if new is Sign.LIFTED:
        return old not in (*OUT_OF_SIGHT, Sign.STRAYED)
    return new is not old and old not in (Sign.STRAYED, Sign.HIDDEN)


def _weight_once_bare(clue: Clue) -> Weight:
    """What was said of a model's place explains nothing once the model is taken away."""
    return Weight.FRESH if clue.sign in DISPLACED and clue.weight is Weight.EXPLAINED else clue.weight


def _leave_it_lying(play: Play, fighter: Fighter) -> None:
    game, clue = play.game, play.game.clue_of(fighter)
    if clue is None or clue.sign is not Sign.MOVED:
        return
    orders = () if fighter.side is Side.HERO else game.orders or horde.preview(game)
    if is_far_astray(game, fighter, next((order for order in orders if order.id == fighter.id), None)):
        note(play, fighter.marker, replace(clue, sign=Sign.STRAYED))
    elif fighter.side is Side.ZOMBIE or may_heroes_move(game):  # else its move waits for the next round
        note(play, fighter.marker, replace(clue, sign=Sign.RESTED))
