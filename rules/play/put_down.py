"""A model in play that the camera has seen put down: the game follows it, or holds the move as a clue."""

import math

from rules.frozen import replace
from rules.game import events
from rules.game.brawls import is_horde
from rules.game.charges import is_free
from rules.game.clues import DISPLACED, OUT_OF_SIGHT, Clue, Sign, Weight
from rules.game.contact import ghost_of
from rules.game.doubts import counts_as_down, rival_for_a_clue
from rules.game.fighter import BUMP_IN, Fighter, is_bump
from rules.game.landing import (
    RIGHT_WAY_DEG,
    is_a_real_move,
    is_at_its_place,
    is_far_astray,
    is_untouched,
    needs_a_hand,
    obeys,
    places_reached,
    touches,
    touches_an_enemy,
)
from rules.game.state import HORDE_PHASES, Game, Phase
from rules.geometry import compass, turn
from rules.play import arriving, horde
from rules.play.doubting import note
from rules.play.moving import close_in, leave_fights
from rules.play.play import Play
from rules.table import Pose, Side

_A_STEP_IN = 1.4
"""A fighter whose marker is no farther than this from its place has only been set collar to collar."""
_STOOD_UP_WITHIN_IN = 2.5
"""A model that is set on its feet may end up this far from where it fell."""


def put_down(play: Play, fighter: Fighter, lay: Pose | None) -> None:
    """Takes in a marker's new sighting. `lay` is where the marker was seen before."""
    game, marker = play.game, fighter.marker
    lies, old = game.sightings[marker], game.clues.get(marker)
    if game.phase is Phase.SETUP:
        note(play, marker, None)
        play.emit(events.Moved(id=fighter.id, pose=lies, start=lies))
        return
    if old and lay and old.sign not in OUT_OF_SIGHT and is_bump(lay, lies):
        # A bump is no new evidence, and settles no question.
        if old.sign not in DISPLACED:
            follow(play, fighter, lies)
            note(play, marker, old)
        return
    if _is_up_from_an_untold_fall(game, fighter, lay):
        _stand_up_with_no_move(play, fighter, lies)
        return
    note(play, marker, None)
    if old and _is_up_from_a_told_fall(game, fighter, old):
        _stay_near(play, fighter, lies)
        is_near = _is_near_its_fall(game, fighter)
        is_plain = is_near and old.sign is not Sign.BARE and old.weight is Weight.FRESH
        note(play, marker, Clue(Sign.SHOWN, game.round, Weight.FRESH if is_plain else Weight.SPENT))
    elif old and old.weight is Weight.USED and is_at_its_place(game, fighter, lies.at):
        note(play, marker, Clue(Sign.SHOWN, game.round, rival=old.rival))
    elif _was_sent_there(game, fighter, lay, old):
        _stay_near(play, fighter, lies)
    elif not follow(play, fighter, lies):
        sign = Sign.OUT_OF_TURN if _may_be_late(game, fighter) else Sign.MOVED
        note(play, marker, Clue(sign, game.round, rival=rival_for_a_clue(game, fighter, old)))


def _is_near_its_fall(game: Game, fighter: Fighter) -> bool:
    return math.dist(game.sightings[fighter.marker].at, fighter.pose.at) <= _STOOD_UP_WITHIN_IN


def _is_up_from_a_told_fall(game: Game, fighter: Fighter, clue: Clue) -> bool:
    """Whether a downed model's marker shows again, near where it fell or a zombie's walk from there."""
    if not (fighter.down and clue.sign in (Sign.COVERED, Sign.BARE, Sign.SHOWN)):
        return False
    is_free_zombie = fighter.side is Side.ZOMBIE and not game.enemies_of(fighter.id)
    return _is_near_its_fall(game, fighter) or (is_free_zombie and not is_far_astray(game, fighter, None))


def _is_up_from_an_untold_fall(game: Game, zombie: Fighter, lay: Pose | None) -> bool:
    """Whether a free zombie that only counts as down has been set on its feet. It has no fate to undo.

    One that shows untouched, or has made the move that it lost to the cover, only had something lying on it.
    """
    if not counts_as_down(game, zombie) or game.enemies_of(zombie.id):
        return False
    lies, order = game.sightings[zombie.marker], game.owed.get(zombie.id)
    was_only_covered = is_untouched(lay, lies) or (order and obeys(game, order, lies))
    return not was_only_covered and _is_near_its_fall(game, zombie)


def _stand_up_with_no_move(play: Play, zombie: Fighter, lies: Pose) -> None:
    """Zombies stand up after the horde's moves, so this one has none left to make."""
    if play.game.phase in HORDE_PHASES and zombie.id not in play.game.carried_out:
        play.emit(events.CarriedOut(id=zombie.id))
    if zombie.id in play.game.owed:
        play.emit(events.Owed(id=zombie.id, order=None))
    note(play, zombie.marker, None)
    _stay_near(play, zombie, lies)


def _may_be_late(game: Game, fighter: Fighter) -> bool:
    """Whether a hero's move in the horde's turn may be the end of its own, or a flight."""
    if fighter.side is Side.ZOMBIE or game.phase not in HORDE_PHASES or game.enemies_of(fighter.id):
        return False
    if is_far_astray(game, fighter, None):
        return False
    has_set_off = game.carried_out or any(game.sign_of(zombie) in DISPLACED for zombie in game.zombies)
    is_awaited = any(is_a_real_move(game, order) for order in game.pending)
    at_the_freeze = game.last_phase.clues.get(fighter.marker)
    was_in_hand = at_the_freeze is not None and at_the_freeze.sign is Sign.LIFTED and not fighter.has_moved
    return (is_awaited and not has_set_off) or was_in_hand or _is_being_charged(game, fighter)


def _is_being_charged(game: Game, hero: Fighter) -> bool:
    return any(order.target == hero.id and order.ends_in_contact for order in game.pending)


def _was_sent_there(game: Game, fighter: Fighter, lay: Pose | None, clue: Clue | None) -> bool:
    """Whether the game had moved the model first, and its marker has only caught up."""
    if game.pending_for(fighter.id) or (clue and clue.sign in DISPLACED):
        return False
    had_to_catch_up = lay is None or not is_at_its_place(game, fighter, lay.at)
    return had_to_catch_up and is_at_its_place(game, fighter, game.sightings[fighter.marker].at)


def _stay_near(play: Play, fighter: Fighter, lies: Pose) -> None:
    """Adopts where a model really stands. One that had not moved in this round still has not."""
    if play.game.enemies_of(fighter.id):
        _turn_in_a_fight(play, fighter, lies)
    else:
        play.emit(
            events.Moved(id=fighter.id, pose=lies, start=lies if fighter.start == fighter.pose else None)
        )


def follow(play: Play, fighter: Fighter, lies: Pose) -> bool:
    """Moves a model to its marker if it may move so just now. Says whether that place is accounted for."""
    if not is_horde(fighter) and is_far_astray(play.game, fighter, None):
        return False
    if play.game.enemies_of(fighter.id):
        return _follow_in_a_fight(play, fighter, lies)
    if fighter.side is Side.HERO:
        return _follow_a_hero(play, fighter, lies)
    if fighter.steered and not is_bump(fighter.pose, lies):
        take_the_move(play, fighter, lies)
        return True
    return _follow_a_zombie(play, fighter, lies)


def take_the_move(play: Play, fighter: Fighter, lies: Pose) -> None:
    """Moves a player's model, and notes it if that brings it up against an enemy, or shows it on its feet."""
    # A bump, or a turn, beside a zombie that has walked up to it is no charge.
    has_come = max(math.dist(each.at, lies.at) for each in (fighter.start, fighter.pose)) > BUMP_IN
    leave_fights(play, fighter)
    play.emit(events.Moved(id=fighter.id, pose=lies))
    game = play.game
    if fighter.down and not is_bump(fighter.pose, lies):
        note(play, fighter.marker, Clue(Sign.SHOWN, game.round, Weight.SPENT))
    elif has_come and places_reached(game, game.fighters[fighter.id]):
        note(play, fighter.marker, Clue(Sign.CONTACT, game.round))


def may_heroes_move(game: Game) -> bool:
    """Whether it is still the heroes' turn on the table, and not only on the page."""
    return game.phase.turn is Side.HERO and not arriving.set_off(game)


def _follow_a_hero(play: Play, hero: Fighter, lies: Pose) -> bool:
    game = play.game
    if zombies := _fights_returned_to(game, hero, lies):
        play.emit(events.Moved(id=hero.id, pose=hero.start))
        for zombie in zombies:
            close_in(play, hero.id, zombie.id)
            note(play, zombie.marker, game.clues.get(zombie.marker))  # its place accounts for nothing seen
    elif hero.fleeing or may_heroes_move(game):
        take_the_move(play, hero, lies)
    elif not is_bump(hero.pose, lies):
        return False  # it is the next round's move
    elif not _is_being_charged(game, hero):  # chargers are about to be set flush against its place
        play.emit(events.Moved(id=hero.id, pose=lies))
    return True


def _fights_returned_to(game: Game, hero: Fighter, lies: Pose) -> list[Fighter]:
    """The zombies that a hero seemed to walk away from in this phase, and beside which it is put back."""
    is_back = hero.has_moved and math.dist(lies.at, hero.start.at) <= _A_STEP_IN
    if not (is_back and game.phase is Phase.HEROES_MOVE):
        return []
    left = {fight.zombie for fight in game.last_phase.fights if fight.hero == hero.id}
    return [zombie for zombie in game.zombies if zombie.id in left and touches(game, lies.at, zombie)]


def _follow_a_zombie(play: Play, zombie: Fighter, lies: Pose) -> bool:
    game, order = play.game, play.game.pending_for(zombie.id)
    if order and arriving.land(play, order, lies):
        return True
    if not (order and obeys(game, order, lies)) and arriving.land_late(play, zombie, lies):
        return True
    if order and needs_a_hand(game, order):
        return is_bump(zombie.pose, lies)  # its order holds still
    if arriving.mend(play, zombie, lies):
        return True
    if not _is_only_set_straight(game, zombie, lies):
        return False
    play.emit(events.Moved(id=zombie.id, pose=lies))
    return True


def _is_only_set_straight(game: Game, zombie: Fighter, lies: Pose) -> bool:
    """Whether a zombie has been shifted or turned a little, and not because the preview says so.

    A short move looks like a bump toward the ghost. It is one if the horde has not set off soon after.
    """
    if math.dist(zombie.pose.at, lies.at) > max(BUMP_IN, game.options.near_enough):
        return False
    if game.phase in HORDE_PHASES or is_untouched(zombie.pose, lies):
        return True
    order = next((order for order in horde.preview(game) if order.id == zombie.id), None)
    if not (order and is_a_real_move(game, order) and obeys(game, order, lies)):
        return True
    is_on_its_ghost = math.dist(lies.at, ghost_of(order).at) <= BUMP_IN
    return is_bump(zombie.pose, lies) and (game.sign_of(zombie) is Sign.RESTED or not is_on_its_ghost)


def _follow_in_a_fight(play: Play, fighter: Fighter, lies: Pose) -> bool:
    """Follows a fighter's marker only if it turns to another face, or is a player's who may walk away."""
    game = play.game
    if math.dist(lies.at, fighter.pose.at) <= _A_STEP_IN or touches_an_enemy(game, fighter, lies.at):
        _turn_in_a_fight(play, fighter, lies)
        return True
    # In Just the horde, a hero may walk on before the game has heard what became of its enemies.
    have_fallen = all(
        enemy.down or game.sign_of(enemy) in (*OUT_OF_SIGHT, *DISPLACED)
        for enemy in game.enemies_of(fighter.id)
    )
    is_light = game.options.just_the_horde and fighter.side is Side.HERO
    may_leave = is_free(game, fighter) or (is_light and have_fallen)
    if game.phase is Phase.HEROES_MOVE and may_leave and may_heroes_move(game):
        take_the_move(play, fighter, lies)
        return True
    return False


def _turn_in_a_fight(play: Play, fighter: Fighter, lies: Pose) -> None:
    turned = turn(fighter.pose.facing, lies.facing)
    if abs(turned) > RIGHT_WAY_DEG:
        facing = compass(fighter.pose.facing + 90 * round(turned / 90))
        play.emit(events.Moved(id=fighter.id, pose=replace(fighter.pose, facing=facing)))
