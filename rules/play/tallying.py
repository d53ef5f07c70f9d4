"""A phase's tally: what real dice may have done, and what the program's dice do."""

from functools import partial

from rules.combat.charts import Fate
from rules.game import events
from rules.game.brawls import brawls, is_horde
from rules.game.fighter import Fighter
from rules.game.reckoning import Reckoning, line_of
from rules.game.reports import holds_fire
from rules.game.shots import chosen_shot, shots_open
from rules.game.state import COMBAT_PHASES, ONE_DIE_PHASES, Outcome, Phase
from rules.play import flow, rolling
from rules.play.play import Play, Refusal
from rules.table import ModelId, Side


def enter(play: Play, actor: Fighter, subject: Fighter, outcome: Outcome | None) -> None:
    """Enters what real dice did, if they could have. With no `outcome`, the entry is rubbed out."""
    phase = play.game.phase
    if phase not in ONE_DIE_PHASES:
        check_reach(play, actor, subject.id)
    elif actor != subject or actor not in flow.rollers(play.game, phase):
        raise no_roll(subject.id)
    if outcome:
        fates = [flow.fate_at_stake(phase)] if phase in ONE_DIE_PHASES else [Fate.DOWN, Fate.DEAD]
        check_outcome(outcome, *fates, infects=actor.side is Side.ZOMBIE and subject.side is Side.HERO)
    forget_the_shot(play, actor.id)
    play.emit(events.Tallied(actor=actor.id, subject=subject.id, outcome=outcome))


def check_outcome(outcome: Outcome, *fates: Fate, infects: bool = False) -> None:
    """Refuses an outcome that has another fate, or tokens without `infects`."""
    if (outcome.fate and outcome.fate not in fates) or (outcome.tokens and not infects):
        raise Refusal("impossible_outcome", "That cannot come of this roll; choose another outcome.")


def forget_the_shot(play: Play, hero: ModelId) -> None:
    """Rubs out a hero's earlier shot, since it has only one."""
    if play.game.phase is Phase.SHOOTING:
        targets = [subject for actor, subject in play.game.tally if actor == hero]
        play.emit(*(events.Tallied(actor=hero, subject=target, outcome=None) for target in targets))


def check_reach(play: Play, actor: Fighter, target: ModelId) -> None:
    if play.game.phase is Phase.SHOOTING:
        if target not in (shot.attack.defender for shot in shots_open(play.game, actor)):
            raise no_shot(actor.id, target)
    elif actor.down or target not in (enemy.id for enemy in play.game.enemies_of(actor.id)):
        raise Refusal(
            "no_blow",
            "{id} cannot strike {target}; choose an enemy that it touches.",
            id=actor.id,
            target=target,
        )


def no_roll(model_id: ModelId) -> Refusal:
    return Refusal("no_roll", "{id} has nothing to roll in this phase; choose one that has.", id=model_id)


def no_shot(shooter: ModelId, target: ModelId) -> Refusal:
    return Refusal(
        "no_shot",
        "{id} has no shot at {target}; choose one of the targets offered.",
        id=shooter,
        target=target,
    )


def roll_for(play: Play, model_id: ModelId | None) -> None:
    """Rolls this phase's dice for one model, or else for all. Whoever has a result already keeps it."""
    game = play.game

    def is_due(roller: ModelId) -> bool:
        asked = roller == model_id if model_id else not holds_fire(game, roller)
        return asked and not line_of(game, roller)

    if game.phase in COMBAT_PHASES:
        for brawl in brawls(game):
            if players := [each for each in brawl if not is_horde(game.fighters[each]) and is_due(each)]:
                _enter_rolled(play, rolling.BrawlRound(play.game, play.cup, brawl, players).roll())
    elif game.phase is Phase.SHOOTING:
        for hero in (hero for hero in game.heroes if is_due(hero.id)):
            _enter_rolled(play, _shoot(play, hero))
    else:
        for fighter in (each for each in flow.rollers(game, game.phase) if is_due(each.id)):
            outcome = rolling.roll_one_die(play.cup, game.phase, fighter)
            _enter_rolled(play, {(fighter.id, fighter.id): outcome})


def _enter_rolled(play: Play, tally: rolling.Tally) -> None:
    for (actor, subject), outcome in tally.items():
        play.emit(events.Tallied(actor=actor, subject=subject, outcome=outcome))


def _shoot(play: Play, hero: Fighter) -> rolling.Tally:
    game = play.game
    if not (shots := shots_open(game, hero)):
        return {}
    by_now = partial(Reckoning(game).found_by, hero.id)
    shot = chosen_shot(game, hero, [shot for shot in shots if not by_now(shot.attack.defender).removed])
    if shot is None:
        return {}
    target = shot.attack.defender
    return {(hero.id, target): rolling.roll_shot(play.cup, shot, by_now(target))}
