"""The players' side of a round. They move their models, roll real dice, and tell somebody what happened."""

from dataclasses import replace

from rules.bots import play_phase
from rules.combat.charts import Fate
from rules.commands.command import Spot
from rules.commands.movement import Charge, Face, MoveTo, Place, Reform, StandAndShoot
from rules.commands.phases import Advance, RollFor
from rules.game.contact import ghost_of, stood_off
from rules.game.landing import charge_as_it_stands
from rules.game.options import Options
from rules.game.state import TALLIED_PHASES, Phase
from rules.horde.manoeuvres import walk_order
from rules.play.horde import unrolled
from rules.play.outlook import outlook
from tests.benchmarks.taps.telling import tell_outcomes

_FATES = {Fate.DOWN: "Down", Fate.DEAD: "Dead", Fate.STANDS: "Stands", Fate.TURNS: "Turns"}


def choices(game_now):
    """What the bots choose. A hand makes their drag and their turn at once, so the two become a `Place`."""
    dragged = {}
    for command in play_phase(game_now):
        if isinstance(command, MoveTo):
            dragged[command.id] = command
        elif isinstance(command, Face):
            at = dragged.get(command.id) or game_now().fighters[command.id].pose
            yield Place(id=command.id, at=Spot(x=at.x, y=at.y, facing=command.facing))
        elif not isinstance(command, Advance | RollFor):
            yield command


def whole_game_phase(club, tell):
    """`tell(player, **command)` gets a result into the game, and is given None for the horde's own."""
    game = club.game
    for command in choices(lambda: club.game):
        _act(club, tell, command)
    if game.phase is Phase.HORDE_CHARGE:
        _call_charges(club, tell)
    elif game.phase is Phase.HORDE_MOVE:
        club.move_the_horde()
    elif game.phase in TALLIED_PHASES:
        tell_outcomes(game, tell, club.outcomes(game.phase, game))
    if club.game.phase is game.phase:
        _roll_what_is_beside(club, tell)


def _roll_what_is_beside(club, tell):
    """The large button ends those phases too, so their dice are told first."""
    rolled = set()
    while due := [g for g in outlook(club.game, 0, club.game.sightings).beside if g.phase not in rolled]:
        tell_outcomes(due[0], tell, club.outcomes(due[0].phase, due[0]))
        rolled.add(due[0].phase)


def _act(club, tell, command):
    fighter = club.game.fighters[command.id]
    if isinstance(command, Place):
        club.put(fighter, command.at.on(club.game.layout))
        club.look()
        return
    after = club.rolled(command)
    if isinstance(command, StandAndShoot):
        hit = after.fighters[command.target]
        if fate := Fate.DEAD if hit.removed else Fate.DOWN if hit.down else None:
            result = {"tokens": 0, "wounds": 0, "fate": fate}
            tell(command.id, do="stand_and_shoot", id=command.id, target=command.target, result=result)
    elif isinstance(command, Reform):
        figure = club.evening.room.figures[fighter.marker]
        club.evening.room.put(fighter.marker, figure.x, figure.y, after.fighters[fighter.id].pose.facing)
        club.look()
    elif isinstance(command, Charge):
        made_it, end = bool(after.enemies_of(command.id)), after.fighters[command.id].pose
        club.put(fighter, stood_off(end) if made_it else end)
        club.look()
        told = {"do": "charge", "made_it": True} if made_it else {"do": "fall_short"}
        tell(command.id, id=command.id, target=command.target, **told)


def _call_charges(club, tell):
    """Players roll for their own chargers, and move them. They speak up where the page has it wrong."""
    rolled = set()
    while orders := [order for order in unrolled(club.game) if order.id not in rolled]:
        made_it = {}
        for order in orders:
            dice, zombie = (next(club.dice), next(club.dice)), club.game.fighters[order.id]
            made_it[order.id] = sum(dice) >= order.needs
            models = club.game.model(zombie), club.game.model(club.game.fighters[order.target])
            stumble = walk_order(club.game.table, *models, max(dice)).end
            club.put(zombie, ghost_of(order) if made_it[order.id] else stumble)
        club.look()
        for order in orders:
            if charge_as_it_stands(club.game, order) is not made_it[order.id]:
                tell(order.target, do="call_charge", id=order.id, made_it=made_it[order.id])
        rolled |= made_it.keys()


class JustTheHorde:
    """The players keep their own tokens, and the game master taps whoever falls, stands or turns."""

    def __init__(self, club, laptop):
        self.club, self.laptop, self.tokens, self.fates = club, laptop, {}, 0

    def as_played(self, phase):
        game = self.club.game
        fighters = {f.id: replace(f, tokens=self.tokens.get(f.id, 0)) for f in game.fighters.values()}
        return replace(game, phase=phase, options=Options(), fighters=fighters)

    def roll(self, phase):
        for (actor, subject), outcome in self.club.outcomes(phase, self.as_played(phase)).items():
            game = self.club.game
            if game.ending:
                return
            if phase is Phase.SHOOTING and not game.fighters[actor].acted:
                self.laptop.tap(do="set_noise", id=actor, noisy=True)
            self.tokens[subject] = self.tokens.get(subject, 0) + outcome.tokens
            if outcome.fate and not (outcome.fate is Fate.DOWN and game.fighters[subject].down):
                self.laptop.tap_model(subject, _FATES[outcome.fate])
                self.fates += 1

    def play_step(self):
        club = self.club
        if club.game.phase is Phase.HORDE_MOVE:
            club.move_the_horde()
            return
        if club.game.round > 1:  # the rest of the zombies' turn, now that their charges have struck home
            self.roll(Phase.ZOMBIES_STAND)
            self.roll(Phase.ZOMBIES_COMBAT)
        self.roll(Phase.INFECTION)
        for command in [] if club.game.ending else list(choices(lambda: self.as_played(Phase.HEROES_MOVE))):
            after = club.rolled(command, self.as_played(Phase.HEROES_MOVE))
            end = after.fighters[command.id].pose
            club.put(club.game.fighters[command.id], stood_off(end) if after.enemies_of(command.id) else end)
        club.look()
        for phase in Phase.HEROES_STAND, Phase.SHOOTING, Phase.HEROES_COMBAT:
            if not club.game.ending:
                self.roll(phase)
