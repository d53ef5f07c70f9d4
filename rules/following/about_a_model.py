"""The question, if any, that the table raises about one model in play."""

from collections.abc import Iterator

from rules.combat.charts import Fate
from rules.commands import Command
from rules.commands.answers import ChargedHome, CountMove, MadeItsMove, SwapNames
from rules.commands.disputes import TakeTable
from rules.commands.evening import ComeBack
from rules.commands.overrides import SetFate, SetFight, Slay
from rules.commands.phases import Mark
from rules.commands.setup import Withdraw
from rules.following.question import Answer, Question, Reading, Topic, nothing
from rules.game.charges import is_free
from rules.game.clues import GONE, OUT_OF_SIGHT, Sign, Weight
from rules.game.doubts import fates_told, is_contact_in_doubt, may_lie_hidden, only_rival
from rules.game.fighter import BUMP_IN, Deed, Fighter
from rules.game.killers import likely_killers
from rules.game.landing import enemies_reached, is_far_astray, touches, where_it_belongs
from rules.game.newcomers import may_come_back
from rules.game.state import COMBAT_PHASES, HORDE_PHASES, Game, Phase
from rules.horde import replan
from rules.orders import Action
from rules.table import ModelId, Side


def question_about(game: Game, fighter: Fighter) -> Question | None:
    clue, told = game.clues.get(fighter.marker), fates_told(game, fighter)
    if Fate.DEAD in told or Fate.TURNS in told or (clue and clue.weight is Weight.EXPLAINED):
        return None
    sign = clue.sign if clue else None
    if sign in GONE:
        return _asking(Topic.GONE, fighter, *_fates_of_the_missing(game, fighter))
    if sign is Sign.COVERED and not (fighter.down or Fate.DOWN in told):
        down = Answer(Reading.DOWN, _knocking_down(game, fighter))
        moved = _unseen_move(game, fighter) if fighter.side is Side.ZOMBIE else _unseen_step(game, fighter)
        return _asking(Topic.COVERED, fighter, down, *_killed_by_an_enemy(game, fighter), *moved)
    if sign is Sign.SHOWN and clue and clue.weight is Weight.SPENT and fighter.down and not told:
        return _asking(Topic.SHOWN, fighter, Answer(Reading.STANDS, SetFate(id=fighter.id, fate=Fate.STANDS)))
    if sign is Sign.HIDDEN and not (fighter.down or game.enemies_of(fighter.id)):
        return _asking(Topic.HIDDEN, fighter)
    if sign is Sign.OUT_OF_TURN:
        return _asking(Topic.LATE_MOVE, fighter, Answer(Reading.MOVED, CountMove(id=fighter.id)))
    if sign is Sign.CARRIED_OVER:
        earlier = Answer(Reading.MOVED_EARLIER, CountMove(id=fighter.id, last_round=True))
        return _asking(Topic.CARRIED_OVER, fighter, earlier)
    if sign is Sign.TWIN and clue and clue.rival and game.hero(clue.rival):
        swap = Answer(Reading.SWAPPED, SwapNames(id=fighter.id, other=clue.rival))
        return Question(Topic.TWINS, (fighter.id, clue.rival), (swap, nothing(fighter.marker)))
    if sign in (*OUT_OF_SIGHT, Sign.AHEAD) or (sign is Sign.MOVED and not _is_misplaced(game, fighter)):
        return None
    return _astray(game, fighter) or _contact(game, fighter)


def _asking(topic: Topic, fighter: Fighter, *answers: Answer) -> Question:
    return Question(topic, (fighter.id,), (*answers, nothing(fighter.marker)))


def _fates_of_the_missing(game: Game, fighter: Fighter) -> Iterator[Answer]:
    is_on_the_table = game.sign_of(fighter) is Sign.STRAYED
    if fighter.side is Side.HERO:
        yield Answer(Reading.TURNED, SetFate(id=fighter.id, fate=Fate.TURNS))
        if not fighter.down:
            yield Answer(Reading.DOWN, SetFate(id=fighter.id, fate=Fate.DOWN))
        if is_on_the_table:
            yield Answer(Reading.MOVED, CountMove(id=fighter.id))
        else:
            yield from _unseen_step(game, fighter)
        yield Answer(Reading.LEFT_THE_GAME, Withdraw(id=fighter.id))
        return
    if is_on_the_table and may_come_back(game, fighter) and game.phase.turn is Side.HERO:
        yield Answer(Reading.COMES_BACK, ComeBack(id=fighter.id), fighter.id)
    prey = None if is_on_the_table else _prey_of(game, fighter)
    charged = [Answer(Reading.CHARGED, ChargedHome(id=fighter.id, target=prey), prey)] if prey else []
    moved = [] if is_on_the_table else list(_unseen_move(game, fighter))
    kills = [
        Answer(Reading.KILLED_BY, _killing(game, fighter, by), by.id) for by in likely_killers(game, fighter)
    ]
    yield from charged + moved + kills if _went_with_the_horde(game, fighter) else kills + charged + moved
    yield Answer(Reading.DEAD, Slay(id=fighter.id))
    if is_on_the_table:
        yield Answer(Reading.BELONGS_THERE, TakeTable(markers=(fighter.marker,)))
    elif not fighter.down and may_lie_hidden(game, fighter):
        yield Answer(Reading.DOWN, _knocking_down(game, fighter))


def _went_with_the_horde(game: Game, zombie: Fighter) -> bool:
    """Whether a zombie went missing while the horde moved, and not while the heroes shot."""
    return zombie.id in game.owed and not any(hero.did(Deed.SHOT, Deed.NOISE) for hero in game.heroes)


def _unseen_move(game: Game, zombie: Fighter) -> Iterator[Answer]:
    """The reading that a zombie has been moved to where the camera cannot see it: behind a house, say."""
    order = game.owed.get(zombie.id)
    if order and not order.reached:
        yield Answer(Reading.MADE_ITS_MOVE, MadeItsMove(id=zombie.id))


def _unseen_step(game: Game, hero: Fighter) -> Iterator[Answer]:
    """The reading that a hero has turned or moved so that its marker is hidden."""
    may_have_moved = game.phase.turn is Side.HERO or game.phase in HORDE_PHASES
    if may_have_moved and (is_free(game, hero) or not game.model(hero).noisy):
        yield Answer(Reading.MOVED, CountMove(id=hero.id))


def _prey_of(game: Game, zombie: Fighter) -> ModelId | None:
    """The hero that a missing zombie was to charge, in whose fight its marker may be buried."""
    [order] = [game.owed[zombie.id]] if zombie.id in game.owed else replan(game.table, (), {zombie.id})
    return order.target if order.action is Action.CHARGE and game.hero(order.target) else None


def _killed_by_an_enemy(game: Game, fighter: Fighter) -> Iterator[Answer]:
    for hero in game.enemies_of(fighter.id) if fighter.side is Side.ZOMBIE else ():
        yield Answer(Reading.KILLED_BY, _killing(game, fighter, hero), hero.id)


def _killing(game: Game, zombie: Fighter, hero: Fighter) -> Command:
    """The command for a kill. In a round of combat it joins the tally, where strike order decides."""
    if game.phase in COMBAT_PHASES and hero in game.enemies_of(zombie.id) and not hero.down:
        return Mark(actor=hero.id, subject=zombie.id, what=Fate.DEAD)
    return Slay(id=zombie.id, by=hero.id)


def _knocking_down(game: Game, fighter: Fighter) -> Command:
    standing = [enemy for enemy in game.enemies_of(fighter.id) if not enemy.down]
    striker = only_rival(game, fighter) if fighter.side is Side.ZOMBIE else next(iter(standing), None)
    if game.phase in COMBAT_PHASES and striker:
        return Mark(actor=striker.id, subject=fighter.id, what=Fate.DOWN)
    return SetFate(id=fighter.id, fate=Fate.DOWN)


def _is_misplaced(game: Game, fighter: Fighter) -> bool:
    """Whether a model that has only just been put down is plainly a zombie that has missed its ghost."""
    order = game.pending_for(fighter.id)
    return order is not None and len(order.path) > 1 and not is_far_astray(game, fighter, order)


def _astray(game: Game, fighter: Fighter) -> Question | None:
    goal = where_it_belongs(game, fighter)
    if goal is None:
        return None
    answers = [Answer(Reading.BELONGS_THERE, TakeTable(markers=(fighter.marker,)))]
    if fighter.side is Side.HERO and (game.phase.turn is Side.HERO or fighter.marker in game.clues):
        answers.append(Answer(Reading.MOVED, CountMove(id=fighter.id)))
    elif fighter.side is Side.ZOMBIE and fighter.marker in game.clues:
        answers += _other_readings(game, fighter)
    return Question(Topic.ASTRAY, (fighter.id,), (*answers, nothing(fighter.marker)), fighter.marker, goal)


def _other_readings(game: Game, zombie: Fighter) -> Iterator[Answer]:
    """What else it may mean that somebody has moved a zombie."""
    lies, enemies = game.sightings[zombie.marker], game.enemies_of(zombie.id)
    if may_come_back(game, zombie) and game.phase.turn is Side.HERO:
        yield Answer(Reading.COMES_BACK, ComeBack(id=zombie.id), zombie.id)
    yield from _killed_by_an_enemy(game, zombie)
    for hero in game.heroes:
        if not enemies and touches(game, lies.at, hero):
            yield Answer(Reading.CHARGED, ChargedHome(id=zombie.id, target=hero.id), hero.id)


def _contact(game: Game, fighter: Fighter) -> Question | None:
    """Asks about a player's model that stands against an enemy, with no charge to show for it."""
    # The whole game has a line for each hero's charge, for a model that is dragged on the page.
    is_dragged = game.options.just_the_horde and game.phase is Phase.HEROES_MOVE and fighter.side is Side.HERO
    is_dragged = (
        is_dragged and fighter.distance_moved > BUMP_IN and not (fighter.did(Deed.CHARGED) or fighter.fleeing)
    )
    if not (is_dragged or is_contact_in_doubt(game, fighter)):
        return None
    enemies = enemies_reached(game, fighter)
    answers = []
    for enemy in enemies:
        hero, zombie = (fighter, enemy) if fighter.side is Side.HERO else (enemy, fighter)
        answers.append(
            Answer(Reading.FIGHTING, SetFight(hero=hero.id, zombie=zombie.id, engaged=True), enemy.id)
        )
    about = fighter.id, *(enemy.id for enemy in enemies)
    return Question(Topic.CONTACT, about, (*answers, nothing(fighter.marker))) if enemies else None
