"""Noting a clue, and taking a zombie out of the horde's turn for as long as it is in doubt."""

from collections.abc import Iterable

from rules.frozen import replace
from rules.game import events
from rules.game.clues import Clue, Sign, Weight
from rules.game.doubts import is_doubted, is_gone
from rules.game.fighter import Fighter, MarkerId
from rules.game.landing import is_a_real_move, is_far_astray
from rules.horde import replan
from rules.play import horde
from rules.play.play import Play
from rules.table import Side


def note(play: Play, marker: MarkerId, clue: Clue | None) -> None:
    """Sets or clears a marker's clue. A zombie loses its order with a doubt, and gets one when that ends."""
    before, fighter = play.game, play.game.standing_on(marker)
    if before.clues.get(marker) == clue:
        return
    play.emit(events.Noticed(marker=marker, clue=clue))
    if fighter is None or fighter.side is Side.HERO:
        return
    if any(test(before, fighter) != test(play.game, fighter) for test in (is_doubted, is_gone)):
        order = before.pending_for(fighter.id)
        if order and is_a_real_move(before, order):
            play.emit(events.Owed(id=fighter.id, order=order))
        horde.reconsider(play, {fighter.id})


def doubt(play: Play, fighters: Iterable[Fighter], sign: Sign = Sign.UNSEEN) -> None:
    """Puts models in doubt at once, since play cannot wait to see what becomes of them."""
    for fighter in list(fighters):
        clue = play.game.clue_of(fighter) or Clue(sign, play.game.round, Weight.SPENT)
        note(play, fighter.marker, replace(clue, sign=sign))


def doubt_the_lifted(play: Play, *, has_set_off: bool) -> None:
    """Doubts the zombies that are off the table, and any model far from a move, as the horde's turn begins
    or ends.

    Once the horde `has_set_off`, one that is free to move and was lifted in this round is only on its way.
    One that has made its move holds nothing up, so it may be in a hand as long as any other model.
    """
    game = play.game
    orders = {order.id: order for order in game.orders or horde.preview(game)}

    def can_wait(zombie: Fighter) -> bool:
        is_on_its_way = has_set_off and game.clues[zombie.marker].round == game.round
        is_free = not (zombie.down or game.enemies_of(zombie.id))
        return is_free and (is_on_its_way or zombie.id in game.carried_out)

    lifted = (zombie for zombie in game.zombies if game.sign_of(zombie) is Sign.LIFTED)
    doubt(play, (zombie for zombie in lifted if not can_wait(zombie)))
    moved = [each for each in game.in_play if game.sign_of(each) in (Sign.MOVED, Sign.RESTED)]
    if not game.orders:  # whoever is away from a fight as the orders freeze is asked about at once
        doubt(play, (each for each in moved if game.enemies_of(each.id)), Sign.RESTED)
    doubt(play, (each for each in moved if is_far_astray(game, each, orders.get(each.id))), Sign.STRAYED)


def doubt_hidden_chargers(play: Play) -> None:
    """A charger that is out of sight may have been moved into its fight already, so it is asked about."""
    chargers = (play.game.fighters[order.id] for order in horde.unrolled(play.game))
    doubt(play, (zombie for zombie in chargers if horde.is_hidden(play, zombie)))


def owe_the_missing_their_moves(play: Play) -> None:
    """Notes the move of each zombie that is missing as the orders freeze, in case it has only made that."""
    game = play.game
    for zombie in game.zombies:
        if game.sign_of(zombie) in (Sign.UNSEEN, Sign.BARE):
            [order] = replan(game.table, (), {zombie.id})
            if is_a_real_move(game, order):
                play.emit(events.Owed(id=zombie.id, order=order))
