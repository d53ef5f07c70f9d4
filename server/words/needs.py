"""What a roll needs, and why."""

from collections.abc import Iterator

from rules.combat.attack import Attack
from rules.combat.charts import AUTOMATIC, second_die_needs
from rules.combat.dice import Purpose
from rules.combat.shooting import Shot
from rules.horde.charge import charge_odds
from server.words.language import inches, listing, percent, say, say_count
from server.words.names import PENALTIES, PURPOSES

LEADERSHIP_TESTS = (Purpose.RALLY, Purpose.MARCH, Purpose.RESTRAINT, Purpose.FEAR, Purpose.FURY)


def blow_needs(attack: Attack, to_hit_if_afraid: int) -> str:
    hit = _to_hit(attack)
    if to_hit_if_afraid != attack.to_hit:
        hit += " " + say("({needs}+ if Fear is failed)", needs=to_hit_if_afraid)
    return listing(
        [say_count("{count} attack", "{count} attacks", attack.count), hit, *_after_the_hit(attack)]
    )


def shot_needs(shot: Shot) -> str:
    attack = shot.attack
    hit = _to_hit(attack)
    if shot.penalties:
        penalties = (f"{say(PENALTIES[each])} \N{MINUS SIGN}{each.points}" for each in shot.penalties)
        hit += f" ({listing(penalties)})"
    shots = [say_count("{count} shot", "{count} shots", attack.count)] if attack.count > 1 else []
    return listing([inches(shot.distance), *shots, hit, *_after_the_hit(attack)])


def brief_needs(attack: Attack) -> str:
    """How many dice, and what each roll needs, as in "2 dice: hit 3+, wound 4+, save 5+"."""
    hit = say("hit {needs}+", needs=attack.to_hit) if attack.to_hit != AUTOMATIC else say("no roll to hit")
    needs = [hit, say("wound {needs}+", needs=attack.to_wound)]
    if attack.save and attack.ward:
        needs.append(say("save {needs}+ then {again}+", needs=attack.save, again=attack.ward))
    elif attack.save or attack.ward:
        needs.append(say("save {needs}+", needs=attack.save or attack.ward))
    if attack.count == 1:
        return listing(needs)
    return f"{say_count('{count} die', '{count} dice', attack.count)}: {listing(needs)}"


def charge_needs(needs: int, face: str = "") -> str:
    roll = say("needs {needs}+ ({odds})", needs=needs, odds=percent(charge_odds(needs)))
    return f"{face}, {roll}" if face else roll


def roll_name(purpose: Purpose, needs: int | None) -> str:
    name = say(PURPOSES[purpose])
    if needs is None:
        return name
    return f"{name} \N{LESS-THAN OR EQUAL TO}{needs}" if purpose in LEADERSHIP_TESTS else f"{name} {needs}+"


def _to_hit(attack: Attack) -> str:
    if attack.to_hit == AUTOMATIC:
        return say("hits automatically")
    if attack.to_hit > 6:
        return say("hits on a 6 and then {needs}+", needs=second_die_needs(attack.to_hit))
    return say("hits on {needs}+", needs=attack.to_hit)


def _after_the_hit(attack: Attack) -> Iterator[str]:
    if attack.rerolls:
        yield say("re-rolls misses")
    if attack.poisoned:
        yield say("a 6 to hit wounds")
    yield say("wounds on {needs}+", needs=attack.to_wound)
    if attack.killing_blow:
        yield say("a 6 to wound kills")
    if attack.save:
        yield say("armour {needs}+", needs=attack.save)
    if attack.ward:
        yield say("ward or parry {needs}+", needs=attack.ward)
