"""How a player's result gets into the game."""

from rules.game.brawls import is_horde
from rules.game.reckoning import together
from rules.game.state import COMBAT_PHASES, Outcome, Phase
from tests.benchmarks.taps.buttons import offered
from tests.running import Client, Phone


def tell_outcomes(game, tell, outcomes):
    for (actor, subject), outcome in _as_told(game, outcomes).items():
        _report(game, tell, actor, subject, outcome)


def _as_told(game, outcomes):
    """A player tells what the horde did to them all told, and not zombie by zombie."""
    told, first_zombie = {}, {}
    for (actor, subject), outcome in outcomes.items():
        teller = first_zombie.setdefault(subject, actor) if is_horde(game.fighters[actor]) else actor
        told[teller, subject] = together([told.get((teller, subject), Outcome()), outcome])
    return told


def _report(game, tell, actor, subject, outcome):
    by_the_horde = is_horde(game.fighters[actor])
    player = (None if actor == subject else subject) if by_the_horde else actor
    whose = (
        {"subject": subject}
        if by_the_horde and game.phase in COMBAT_PHASES
        else {"actor": actor, "subject": subject}
    )
    early = {"do": "tell_early", "id": subject, "phase": game.phase, "happens": True}
    if outcome.fate and tell.is_offered(**early):
        tell(player, **early)
        return
    if game.phase is Phase.SHOOTING:
        if game.fighters[actor].acted and outcome == Outcome() and not tell.has_phones:
            return  # the hero is heard anyway
        if not tell.is_offered(do="mark", **whose):
            tell(player, do="aim", id=actor, target=subject)
        if outcome == Outcome():
            tell(player, do="tally", **whose)
    _report_tokens(tell, player, outcome.tokens, whose)
    for what in ["wound"] * outcome.wounds + [outcome.fate] * bool(outcome.fate):
        tell(player, do="mark", what=what, **whose)


def _report_tokens(tell, player, count, whose):
    while count:
        at_once = 2 if count > 1 and tell.is_offered(do="mark", what="two_tokens", **whose) else 1
        tell(player, do="mark", what="two_tokens" if at_once == 2 else "token", **whose)
        count -= at_once


class ToTheGameMaster:
    has_phones = False

    def __init__(self, laptop):
        self.laptop, self.club, self.lost = laptop, laptop.club, []

    def __call__(self, _player, **command):
        if not self.laptop.tap(**command):
            self.lost.append(command)

    def is_offered(self, **wanted):
        return bool(offered(self.club.state()["panel"]["cards"], wanted))


class ByPhone(ToTheGameMaster):
    """The phones are scripts at the guests' door, which press the buttons of their own cards."""

    has_phones = True

    def __init__(self, laptop):
        super().__init__(laptop)
        master = Client(self.club.url)
        master.ask("seats", {"allowed": True})
        door = master.share()
        self.phones = {hero.id: Phone(door, hero.id) for hero in self.club.game.heroes}

    def __call__(self, player, **wanted):
        card = self.club.state()["reports"]["cards"].get(player)
        if command := offered([card] if card else [], wanted):
            self.phones[player].report(command)
        else:
            super().__call__(player, **wanted)
