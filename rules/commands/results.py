"""What real dice did, told a piece at a time. Each command leaves alone what it does not name."""

from dataclasses import asdict, replace
from typing import ClassVar, Literal

from rules.combat.charts import Fate
from rules.commands.command import MOST_HITS, Command, Id, Result
from rules.commands.early import roll_all_beside
from rules.commands.movement import declare_charge
from rules.commands.overrides import SetFight
from rules.commands.phases import Tally, rolled_alone
from rules.game import events
from rules.game.brawls import brawls, is_horde, likely_targets, strike_at
from rules.game.fighter import Fighter
from rules.game.landing import charge_as_it_stands
from rules.game.reckoning import Pair, line_of
from rules.game.reports import holds_fire
from rules.game.state import COMBAT_PHASES, HORDE_PHASES, TALLIED_PHASES, Game, Outcome, Phase
from rules.orders import Order
from rules.play import flow, horde, rolling
from rules.play.play import Play, Refusal
from rules.table import ModelId, by_number


class Mark(Command, frozen=True):
    """More tokens or one more wound for the subject, or its fate."""

    do: Literal["mark"] = "mark"
    actor: Id
    subject: Id
    what: Literal["token", "two_tokens", "wound"] | Fate

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        actor, subject = play.fighter(self.actor), play.fighter(self.subject)
        outcome = play.game.tally.get((actor.id, subject.id), Outcome())
        if isinstance(self.what, Fate):
            outcome = replace(outcome, fate=self.what)
            if is_horde(actor):
                _take_back_the_hordes_fates(play, subject.id)
        elif self.what == "wound":
            outcome = replace(outcome, wounds=min(max(0, subject.wounds - 1), outcome.wounds + 1))
        else:
            hits = 1 if self.what == "token" else 2
            outcome = replace(outcome, tokens=min(MOST_HITS, outcome.tokens + hits))
        if play.game.phase in COMBAT_PHASES and not is_horde(actor):
            _spare_an_attack(play, actor, subject)
        Tally(actor=actor.id, subject=subject.id, result=Result(**asdict(outcome))).play(play)


def _spare_an_attack(play: Play, actor: Fighter, subject: Fighter) -> None:
    """Rubs out a model's earliest victim if one more would give it more victims than attacks."""
    others = [victim for doer, victim in play.game.tally if doer == actor.id and victim != subject.id]
    too_many = len(others) + 1 - strike_at(play.game, actor, subject).attack.count
    for victim in others[: max(0, too_many)]:
        play.emit(events.Tallied(actor=actor.id, subject=victim, outcome=None))


def _take_back_the_hordes_fates(play: Play, hero: ModelId) -> None:
    """Rubs out the fates that the horde has dealt a hero.

    Its blows at one hero are shown as one, so a fate that is tapped stands for them all.
    """
    for (actor, subject), outcome in play.game.tally.items():
        if subject == hero and outcome.fate and is_horde(play.game.fighters[actor]):
            play.emit(events.Tallied(actor=actor, subject=subject, outcome=replace(outcome, fate=None)))


class NothingHappened(Command, frozen=True):
    """This model's dice did nothing, and in a fight nor did the horde's against it."""

    do: Literal["nothing"] = "nothing"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(*(phase for phase in TALLIED_PHASES if phase is not Phase.SHOOTING))
        if play.game.phase not in COMBAT_PHASES:
            Tally(actor=self.id, subject=self.id, result=Result()).play(play)
            return
        blank = _first_blow_of_a_line(play, self.id)
        for actor, subject in line_of(play.game, self.id):
            play.emit(events.Tallied(actor=actor, subject=subject, outcome=None))
        play.emit(
            *(events.Tallied(actor=actor, subject=subject, outcome=Outcome()) for actor, subject in blank)
        )


def _first_blow_of_a_line(play: Play, player: ModelId) -> list[Pair]:
    """The blow, if any, whose empty entry marks a player's line as reported: the one that it shows."""
    game, fighter = play.game, play.fighter(player)
    enemies = sorted(game.enemies_of(player), key=lambda enemy: by_number(enemy.id))
    if fighter.down:
        return [(enemy.id, player) for enemy in enemies if is_horde(enemy) and not enemy.down][:1]
    struck = [pair for pair in game.tally if pair[0] == player]
    return struck[-1:] or [(player, target.id) for target in likely_targets(fighter, game.enemies_of(player))]


class RollFor(Command, frozen=True):
    """Rolls for one model, or with no `id` for all. Whoever has a result already keeps it."""

    do: Literal["roll_for"] = "roll_for"
    id: Id | None = None
    and_beside: bool = False
    """Then also rolls the untold dice of later phases that are shown beside this one."""

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        self._roll_this_phase(play)
        if self.and_beside:
            roll_all_beside(play)

    def _roll_this_phase(self, play: Play) -> None:
        game = play.game
        if game.phase in COMBAT_PHASES:
            for brawl in brawls(game):
                players = [
                    member
                    for member in brawl
                    if not is_horde(game.fighters[member]) and self._is_due(game, member)
                ]
                if players:
                    _enter(play, rolling.roll_brawl(play.game, play.cup, brawl, only=players))
            return
        rollers = game.heroes if game.phase is Phase.SHOOTING else flow.rollers(game, game.phase)
        for fighter in rollers:
            if self._is_due(game, fighter.id):
                _enter(play, rolled_alone(play, fighter))

    def _is_due(self, game: Game, model_id: ModelId) -> bool:
        asked = self.id == model_id if self.id else not holds_fire(game, model_id)
        return asked and not line_of(game, model_id)


def _enter(play: Play, tally: rolling.Tally) -> None:
    entries = (
        events.Tallied(actor=actor, subject=subject, outcome=outcome)
        for (actor, subject), outcome in tally.items()
    )
    play.emit(*entries)


class FallShort(Command, frozen=True):
    """A player's charge has failed on real dice. The player moves the model, by the higher die."""

    once: ClassVar[bool] = True
    do: Literal["fall_short"] = "fall_short"
    id: Id
    target: Id

    def play(self, play: Play) -> None:
        declare_charge(play, self.id, self.target)
        play.emit(events.Charged(id=self.id, target=self.target, reached=False))


class CallCharge(Command, frozen=True):
    """Whether one of the horde's chargers made it on real dice. With no `id`, all that are not yet known."""

    once: ClassVar[bool] = True
    do: Literal["call_charge"] = "call_charge"
    id: Id | None = None
    made_it: bool

    def play(self, play: Play) -> None:
        play.require_phase(*HORDE_PHASES)
        flow.flee_again(play)
        if self.id is None:
            # A charge that fails leaves its face free for another, which is then called the same.
            while orders := _uncalled(play.game):
                dice = {order.id: horde.called_dice(order, self.made_it) for order in orders}
                horde.reconsider(play, dice=dice)
            return
        made = (each for each in play.game.orders if each.id == self.id and each.id in play.game.carried_out)
        if charge := next((each for each in made if each.needs and each.target), None):
            # Its zombie has been moved already, so only the fight is left to settle.
            SetFight(hero=str(charge.target), zombie=charge.id, engaged=self.made_it).play(play)
            return
        order = play.game.pending_for(self.id)
        # One whose run has just been blocked keeps the result, in case it gets its charge back.
        if order is None or order.target is None:
            raise Refusal("no_order", "{id} is not charging; choose a zombie that is.", id=self.id)
        if order.reached is not self.made_it:
            horde.take_dice(play, {order.id: horde.called_dice(order, self.made_it)})
            horde.follow_the_table(play, ())


def _uncalled(game: Game) -> list[Order]:
    """The charges that have no dice, and whose zombies the camera has not seen moved."""
    return [order for order in horde.unrolled(game) if charge_as_it_stands(game, order) is None]
