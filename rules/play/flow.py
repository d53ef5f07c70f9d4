"""From one phase to the next, and to the end of the game."""

from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.frozen import replace
from rules.game import events
from rules.game.brawls import brawls, may_reform
from rules.game.charges import chargers_of, is_free, may_charge, may_flee
from rules.game.doubts import is_gone
from rules.game.fighter import Deed, Fighter
from rules.game.newcomers import edges_of_a_wave, returning, waves_are_due
from rules.game.reckoning import Reckoning
from rules.game.reports import has_a_die
from rules.game.shots import shots_open
from rules.game.state import (
    COMBAT_PHASES,
    HORDE_PHASES,
    ONE_DIE_PHASES,
    REFORM_PHASES,
    Ending,
    Game,
    Outcome,
    Phase,
    Wave,
)
from rules.play import arriving, doubting, horde, moving
from rules.play.harm import inflict
from rules.play.play import Play, Refusal

_ROUND = tuple(phase for phase in Phase if phase is not Phase.SETUP)


def rollers(game: Game, phase: Phase) -> list[Fighter]:
    return [fighter for fighter in game.in_play if has_a_die(fighter, phase)]


def yet_to_roll(game: Game) -> list[Fighter]:
    return [fighter for fighter in rollers(game, game.phase) if (fighter.id, fighter.id) not in game.tally]


def fate_at_stake(phase: Phase) -> Fate:
    """What a model's one die may do to it."""
    return Fate.TURNS if phase is Phase.INFECTION else Fate.STANDS


def is_all_told(game: Game) -> bool:
    """Whether this is a phase of one die each, and every one has its result."""
    return game.phase in ONE_DIE_PHASES and bool(game.tally) and not yet_to_roll(game)


def has_work(game: Game, phase: Phase) -> bool:
    if game.options.just_the_horde:
        return phase is Phase.HEROES_MOVE or phase in HORDE_PHASES
    if phase in ONE_DIE_PHASES:
        tokens_due = phase is Phase.INFECTION and any(outcome.tokens for outcome in game.tally.values())
        return tokens_due or bool(rollers(game, phase))
    if phase is Phase.SHOOTING:
        return any(shots_open(game, hero) for hero in game.heroes)
    if phase in COMBAT_PHASES:
        return bool(brawls(game)) or any(order.reached for order in game.pending)
    if phase in REFORM_PHASES:
        return any(may_reform(game, hero) for hero in game.heroes)
    if phase is Phase.STEERED_MOVE:
        return any(zombie.steered and is_free(game, zombie) for zombie in game.zombies)
    if phase is Phase.HEROES_MOVE:
        someone_joins = game.wave.due or returning(game)
        return bool(someone_joins) or any(is_free(game, hero) for hero in game.heroes)
    return True


def next_phase(game: Game) -> Phase:
    """The next phase with anything to do. The horde always gets its orders, so there is one."""
    start = 0 if game.phase is Phase.SETUP else _ROUND.index(game.phase) + 1
    return next(phase for phase in _ROUND[start:] + _ROUND if has_work(game, phase))


def advance(play: Play) -> None:
    if play.game.phase is Phase.SETUP:
        _begin_game(play)
    close_phase(play)


def victor(game: Game) -> Ending | None:
    if game.phase is Phase.SETUP:
        return None
    if not (game.heroes or returning(game)):
        return Ending.ZOMBIES_WIN
    return None if game.zombies or waves_are_due(game) else Ending.HEROES_WIN


def phase_to_begin(play: Play) -> Phase | None:
    """Ends or reopens the game, or else gives the phase after a closed one, and begins its round."""
    ending = victor(play.game)
    if ending != play.game.ending and play.game.ending is not Ending.TIME_UP:
        play.emit(events.Ended(ending=ending))
    if play.game.ending or not play.game.phase_closed:
        return None
    if play.game.clock.stops_play_at(play.now_s):
        play.emit(events.Ended(ending=Ending.TIME_UP))
        return None
    return _come_to_the_next_phase(play, last_round=play.game.clock.left_at(play.now_s) <= 0)


def _begin_game(play: Play) -> None:
    play.emit(*(events.Withdrawn(id=zombie.id) for zombie in play.game.zombies if is_gone(play.game, zombie)))
    game = play.game
    if not (game.heroes and game.zombies):
        raise Refusal("empty_side", "A game needs a hero and a zombie; put them on the table first.")
    if game.clock.since_s is None and (game.clock_is_set or not game.options.just_the_horde):
        play.emit(events.ClockSet(clock=replace(game.clock, since_s=play.now_s)))


def close_phase(play: Play) -> None:
    game, phase = play.game, play.game.phase
    if phase is Phase.HEROES_MOVE:
        _rally_the_rest(play)
    elif phase is Phase.SHOOTING:
        shooters = dict.fromkeys(actor for actor, _ in game.tally)
        play.emit(*(events.Did(id=hero, deed=Deed.SHOT) for hero in shooters))
    elif phase in COMBAT_PHASES:
        fought = (hero for hero in game.heroes if not hero.down and game.enemies_of(hero.id))
        play.emit(*(events.Did(id=hero.id, deed=Deed.FOUGHT) for hero in fought), events.RoundFought())
    elif phase is Phase.STEERED_MOVE:
        _finish_declared_charges(play)
    elif phase is Phase.HORDE_CHARGE:
        flee_again(play)
        arriving.settle_charges(play)
    elif phase is Phase.HORDE_MOVE:
        arriving.finish_moves(play)
    tally = Reckoning(play.game).outcomes
    play.emit(events.PhaseClosed())
    inflict(play, tally)
    moving.unflush(play, game)  # now, since the same command may go on to freeze the orders


def _come_to_the_next_phase(play: Play, *, last_round: bool) -> Phase | None:
    game, phase = play.game, next_phase(play.game)
    if game.phase is Phase.SETUP or _ROUND.index(phase) <= _ROUND.index(game.phase):
        if last_round:
            play.emit(events.Ended(ending=Ending.TIME_UP))
            return None
        play.emit(events.RoundBegan(round=game.round + 1))
        if size := game.scenario.wave_size(play.game.round, len(game.zombies)):
            play.emit(events.WaveCalled(wave=Wave(size, edges_of_a_wave(play.game.round, size))))
        yet_to_obey = (zombie for zombie in game.zombies if zombie.prey)
        play.emit(*(events.Overruled(id=zombie.id, prey=zombie.prey) for zombie in yet_to_obey))
        phase = next_phase(replace(play.game, phase=Phase.SETUP))  # last round's moves no longer count
    return phase


def begin_phase(play: Play, phase: Phase) -> None:
    if phase is Phase.HORDE_CHARGE:
        _freeze_the_orders(play)
    else:
        told = _told_early(play.game, phase)
        play.emit(events.PhaseBegan(phase=phase), *told)
    arriving.tick_off_early_movers(play)


def _told_early(game: Game, phase: Phase) -> list[events.Tallied]:
    """The early dice that still count. One that was safe does not, if its hero has had a token since."""
    told = []
    for fighter in rollers(game, phase):
        die = game.early.get((phase, fighter.id))
        if die and (die.fate or phase is not Phase.INFECTION or fighter.tokens <= die.tokens):
            told.append(events.Tallied(actor=fighter.id, subject=fighter.id, outcome=Outcome(fate=die.fate)))
    return told


def _freeze_the_orders(play: Play) -> None:
    has_set_off = bool(arriving.early_movers(play.game))
    doubting.doubt_the_lifted(play, has_set_off=has_set_off)
    play.emit(events.PhaseBegan(phase=Phase.HORDE_CHARGE))
    play.emit(events.OrdersGiven(orders=horde.preview(play.game)))
    doubting.owe_the_missing_their_moves(play)
    is_light = play.game.options.just_the_horde
    if is_light and not has_set_off:  # players who have begun by themselves may be rolling, too
        horde.roll_charges(play)
    if is_light or not horde.unrolled(play.game):
        play.emit(events.PhaseBegan(phase=Phase.HORDE_MOVE))


def _rally_the_rest(play: Play) -> None:
    for hero in play.game.heroes:
        if hero.fleeing and not hero.did(Deed.FLED_ON):
            moving.take_test(play, hero, Purpose.RALLY)


def flee_again(play: Play) -> None:
    """Has each fleeing hero who is charged run on, as it has no choice."""
    runners = [hero for hero in play.game.heroes if hero.fleeing and may_flee(play.game, hero)]
    for hero in runners:
        moving.flee_a_charge(play, hero)
    if runners:
        horde.reconsider(play)


def _finish_declared_charges(play: Play) -> None:
    flee_again(play)
    for zombie in [z for hero in play.game.heroes for z in chargers_of(play.game, hero)]:
        zombie = play.game.fighters[zombie.id]
        prey = play.game.hero(zombie.aim)
        if prey and may_charge(play.game, zombie):
            moving.charge(play, zombie, prey)
