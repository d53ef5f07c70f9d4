"""A line for each player in a fight: their own blows, and the horde's at them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.combat.charts import Fate
from rules.combat.profile import Rule
from rules.commands.movement import Reform
from rules.commands.phases import Aim, Mark, NothingHappened
from rules.game.brawls import (
    Strike,
    brawls,
    is_horde,
    likely_targets,
    may_reform,
    must_test_fear,
    strike_at,
    strikes,
)
from rules.game.fighter import Fighter
from rules.game.reckoning import Reckoning, dies_outright, line_of, together
from rules.game.state import Game, Outcome
from server.views.cards import (
    Button,
    Card,
    Row,
    all_disabled,
    harm_buttons,
    name_and_marker,
    roll_for_button,
    rolls_of,
)
from server.words.language import listing, say, say_count
from server.words.names import namer
from server.words.needs import blow_needs, brief_needs


def brawl_cards(game: Game) -> Iterator[Card]:
    """A card for each player in a fight. Those who share a fight are listed together."""
    reckoning = Reckoning(game)
    for brawl in brawls(game):
        blows = strikes(game, brawl)
        for fighter in (game.fighters[member] for member in brawl):
            if not is_horde(fighter):
                yield _FightCard(game, reckoning, fighter, blows).card()


def reform_cards(game: Game) -> Iterator[Card]:
    """A card for each standing hero with one enemy, even if they face it, so that the list holds still."""
    for hero in game.heroes:
        enemies = game.enemies_of(hero.id)
        if len(enemies) == 1 and not hero.down:
            faces = not may_reform(game, hero)
            label = say("Face {target}", target=namer(game)(enemies[0].id))
            command = None if faces else Reform(id=hero.id)
            button = Button(label, command, "turn", pressed=faces, disabled=faces)
            yield Card(name_and_marker(game, hero), buttons=[button], model=hero.id)


@dataclass(frozen=True)
class _Blows:
    """One model's blows at another or, since nobody scores them, all the horde's at one hero."""

    strikes: Sequence[Strike]
    left: Sequence[Strike]
    """The blows that are still struck, after what has been reported of quicker ones."""
    target: Fighter
    """The target as these blows find it, after the quicker ones."""
    outcome: Outcome


def _is_quicker(blows: _Blows, others: _Blows) -> bool:
    return blows.strikes[0].step > others.strikes[0].step


class _FightCard:
    """Builds one player's card: a line in brief, and the same in full."""

    def __init__(self, game: Game, reckoning: Reckoning, player: Fighter, brawl: Sequence[Strike]) -> None:
        self._game = game
        self._reckoning = reckoning
        self._player = player
        self._name = namer(game)
        self._steps = sorted({strike.step for strike in brawl}, reverse=True)
        self._own = [self._blows([strike]) for strike in brawl if strike.attack.attacker == player.id]
        at_the_player = [
            strike
            for strike in brawl
            if strike.attack.defender == player.id and is_horde(game.fighters[strike.attack.attacker])
        ]
        self._hordes = [self._blows(at_the_player)] if at_the_player else []

    def card(self) -> Card:
        game, player = self._game, self._player
        outcomes = {game.tally[pair] for pair in line_of(game, player.id)}
        nothing = Button(say("Nothing"), NothingHappened(id=player.id), pressed=outcomes == {Outcome()})
        more = Card(
            name_and_marker(game, player),
            " ".join(self._opening_tests()),
            [self._full_row(blows) for blows in self._own + self._hordes],
            [nothing, roll_for_button(game, player.id)],
            rolls_of(game, [player.id, *(enemy.id for enemy in game.enemies_of(player.id))]),
            player.id,
        )
        rows = [self._brief_row(blows) for blows in self._own_in_brief() + self._hordes]
        return Card(more.title, self._state(), rows, [nothing], model=player.id, tone="fight", more=more)

    def _blows(self, group: Sequence[Strike]) -> _Blows:
        game, reckoning = self._game, self._reckoning
        first = group[0].attack
        pairs = [(strike.attack.attacker, first.defender) for strike in group]
        target = reckoning.found_by(first.attacker, first.defender)
        reported = [game.tally[pair] for pair in pairs if pair in game.tally]
        counted = [reckoning.outcomes[pair] for pair in pairs if pair in reckoning.outcomes]
        too_late = target.removed or (reported and not counted)
        left = [
            strike_at(game, game.fighters[attacker], target)
            for attacker, _ in pairs
            if reckoning.still_strikes(attacker) and not too_late
        ]
        return _Blows(group, left, target, together(counted or reported))

    def _own_in_brief(self) -> list[_Blows]:
        """One row at most: the blows that were last reported, or else those at the likely target."""
        game, player = self._game, self._player
        struck = [subject for actor, subject in game.tally if actor == player.id][-1:]
        likely = [target.id for target in likely_targets(player, game.enemies_of(player.id))]
        return [blows for blows in self._own if blows.target.id in (struck or likely)]

    def _brief_row(self, blows: _Blows) -> Row:
        first = blows.strikes[0].attack
        is_own = first.attacker == self._player.id
        text = self._own_heading(blows) if is_own else self._hordes_heading(blows)
        row = self._row(blows, text, self._needs_in_brief(blows))
        buttons = list(row.buttons)
        if len(blows.strikes) > 1:  # a mob often hits twice
            two_hits = Mark(actor=first.attacker, subject=blows.target.id, what="two_tokens")
            buttons.insert(1, Button("+2", two_hits, disabled=not blows.left))
        return replace(row, model=blows.target.id if is_own else first.attacker, buttons=buttons)

    def _own_heading(self, blows: _Blows) -> str:
        target = self._name(blows.target.id)
        if any(_is_quicker(blows, horde) for horde in self._hordes):
            text = say("Strikes {target} first", target=target)
        elif any(_is_quicker(horde, blows) for horde in self._hordes):
            text = say("Strikes back at {target}", target=target)
        else:
            text = say("Strikes {target}", target=target)
        others = sum(each is not blows and each.outcome != Outcome() for each in self._own)
        return say("{blows}, and {count} more", blows=text, count=others) if others else text

    def _hordes_heading(self, blows: _Blows) -> str:
        count = len(blows.strikes)
        strikes_back = any(_is_quicker(own, blows) for own in self._own)
        if count > 1 and strikes_back:
            return say_count("{count} zombie strikes back", "{count} zombies strike back", count)
        if count > 1:
            return say_count("{count} zombie strikes", "{count} zombies strike", count)
        name = self._name(blows.strikes[0].attack.attacker)
        return say("{name} strikes back", name=name) if strikes_back else say("{name} strikes", name=name)

    def _needs_in_brief(self, blows: _Blows) -> str:
        if self._wound_kills(blows):
            first = blows.strikes[0].attack
            needs = say("a wound on {needs}+ kills", needs=first.to_wound)
            if first.save:
                needs += f" ({say('armour {needs}+', needs=first.save)})"
            return needs
        attacks = [strike.attack for strike in blows.left or blows.strikes]
        shown = next((attack for attack in attacks if attack.ward), attacks[0])
        return brief_needs(replace(shown, count=sum(attack.count for attack in attacks)))

    def _full_row(self, blows: _Blows) -> Row:
        game, player, target = self._game, self._player, blows.target
        attackers = listing(self._name(strike.attack.attacker) for strike in blows.strikes)
        text = say("{attackers} against {target}", attackers=attackers, target=self._name(target.id))
        row = self._row(
            blows,
            f"{self._steps.index(blows.strikes[0].step) + 1}. {text}",
            "; ".join(self._needs_in_full(blows)),
        )
        if target.id == player.id or len(self._own) == 1:
            return row
        aimed = target.id in (each.id for each in likely_targets(player, game.enemies_of(player.id)))
        aim = Button(say("Aim"), Aim(id=player.id, target=target.id), "shot", pressed=aimed)
        return replace(row, buttons=[aim, *row.buttons])

    def _row(self, blows: _Blows, text: str, needs: str) -> Row:
        first = blows.strikes[0]
        subject = self._game.fighters[blows.target.id]
        buttons = [
            replace(button, disabled=blows.target.down and button.icon == Fate.DOWN)
            for button in harm_buttons(first.attack.attacker, subject, blows.outcome)
        ]
        if not blows.left:
            felled = not any(self._reckoning.still_strikes(each.attack.attacker) for each in blows.strikes)
            needs = say("felled first") if felled else say("already dead")
            buttons = all_disabled(buttons)
        return Row(text, needs, buttons, subject.id, key=subject.id, faded=not blows.left)

    def _needs_in_full(self, blows: _Blows) -> Iterator[str]:
        """What the blows need to roll, with like blows counted together."""
        alike: Counter[tuple[Strike, bool]] = Counter()
        for strike in blows.left:
            attacker = self._game.fighters[strike.attack.attacker]
            by_a_die = len(likely_targets(attacker, self._game.enemies_of(attacker.id))) > 1
            kind = replace(strike, attack=replace(strike.attack, attacker="", count=0)), by_a_die
            alike[kind] += strike.attack.count
        for (strike, by_a_die), count in alike.items():
            needs = blow_needs(replace(strike.attack, count=count), strike.to_hit_if_afraid)
            yield say("if a die picks this hero: {needs}", needs=needs) if by_a_die else needs
        if self._wound_kills(blows):
            yield say("it is down, so a wound kills it")

    def _wound_kills(self, blows: _Blows) -> bool:
        return blows.target.down and dies_outright(self._game, blows.target)

    def _state(self) -> str:
        game, player = self._game, self._player
        if player.down:
            return say("knocked down")
        if must_test_fear(game, player):
            return say("Fear test: {leadership} or less", leadership=game.profile_of(player).leadership)
        return ""

    def _opening_tests(self) -> Iterator[str]:
        profile = self._game.profile_of(self._player)
        if profile.has(Rule.PRIMAL_FURY) and not self._player.down:
            yield say("Primal Fury on {leadership} or less: re-roll misses.", leadership=profile.leadership)
        if must_test_fear(self._game, self._player):
            yield say("Fear test: {leadership} or less.", leadership=profile.leadership)
