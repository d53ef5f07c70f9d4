"""A fate that takes effect at once, outside any phase's tally."""

from rules.combat.charts import Fate
from rules.frozen import replace
from rules.game import events
from rules.game.clues import GONE, Sign, Weight
from rules.game.fighter import Deed, Fighter
from rules.game.landing import awaits_dice, real_place
from rules.game.state import Game, Outcome, Phase
from rules.play import horde
from rules.play.doubting import note
from rules.play.harm import inflict
from rules.play.play import Play
from rules.table import Side


def befall(play: Play, victim: Fighter, fate: Fate, by: Fighter) -> None:
    """Deals a model a fate. It is to nobody's credit if it is dealt `by` the model itself."""
    if _must_have_shot(play.game, victim, by):
        play.emit(events.Did(id=by.id, deed=Deed.SHOT))
    if fate is Fate.DEAD and not _was_heard_as_it_went(play.game, victim):
        hear_the_fight(play, victim)
    if victim.side is Side.HERO and fate in (Fate.DEAD, Fate.TURNS):
        let_the_hunters_arrive(play, victim)
    inflict(play, {(by.id, victim.id): Outcome(fate=fate)})
    clue = play.game.clue_of(victim)
    if fate is Fate.DOWN and clue and clue.sign in (Sign.BARE, Sign.UNSEEN):  # it lies there, after all
        note(play, victim.marker, replace(clue, weight=Weight.EXPLAINED))
    # Orders hold still: only those change that hung on this model.
    hunters = {order.id for order in play.game.pending if order.target == victim.id}
    horde.follow_the_table(play, {victim.id} | hunters)


def hear_the_fight(play: Play, zombie: Fighter) -> None:
    """In Just the horde, keeps those who fight this zombie heard, even if their fight ends here.

    Until some hero acts, a fight may be the end of the zombies' turn, which is not heard in this round.
    """
    game = play.game
    are_acting = game.phase is Phase.HEROES_MOVE and any(hero.acted for hero in game.heroes)
    if game.options.just_the_horde and are_acting and zombie.side is Side.ZOMBIE:
        unheard = (hero for hero in game.enemies_of(zombie.id) if not (hero.down or hero.did(Deed.FOUGHT)))
        play.emit(*(events.Did(id=hero.id, deed=Deed.FOUGHT) for hero in unheard))


def let_the_hunters_arrive(play: Play, hero: Fighter) -> None:
    """Ticks off the moves at a hero who goes while the horde moves, unless a camera can tell of them.

    Its hunters have been moved by then, and must not be sent after somebody else.
    """
    if play.game.phase is not Phase.HORDE_MOVE or play.in_view:
        return
    for order in play.game.pending:
        if order.target == hero.id and not awaits_dice(order):
            horde.record_move(play, order, real_place(play.game, play.game.fighters[order.id], ()))


def _was_heard_as_it_went(game: Game, victim: Fighter) -> bool:
    """Whether the camera has concluded this kill, or saw the model go in an earlier round."""
    clue = game.clue_of(victim)
    return clue is not None and clue.sign in GONE and (clue.weight is Weight.USED or clue.round < game.round)


def _must_have_shot(game: Game, victim: Fighter, by: Fighter) -> bool:
    """Whether a hero felled a zombie from afar in this very turn, which is heard."""
    if not (by.side is Side.HERO and victim.side is Side.ZOMBIE and game.phase.turn is Side.HERO):
        return False
    if by.removed or by.did(Deed.SHOT) or by in game.enemies_of(victim.id):
        return False
    clue = game.clue_of(victim)
    return clue.round == game.round and clue.rival != by.id if clue else game.options.just_the_horde
