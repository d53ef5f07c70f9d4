"""The rules for a player, on one page. Where a house rule changes one, only the house rule is told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.combat.charts import STANDS_ON, dies_on
from rules.game.known import knows_profile
from rules.game.scenario import Scenario
from rules.game.state import Game
from rules.table import HouseRules, Side
from server.words.language import inches, say
from server.words.names import characteristics


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str]


def aid_sections(game: Game) -> list[Section]:
    house_rules = [*_waves(game.scenario), *_second_chances(game), *_changed_rules(game.house_rules)]
    return [
        Section(say("Winning"), list(_winning(game.scenario))),
        Section(say("Tonight's house rules"), house_rules or [say("None: the game is played as usual.")]),
        Section(say("Your turn"), _your_turn()),
        Section(say("The horde's turn"), list(_horde(game))),
        Section(say("Close combat"), list(_combat(game))),
        Section(say("Down, dead or turned"), list(_fates(game))),
    ]


def _winning(scenario: Scenario) -> Iterator[str]:
    yield say(
        "Most kills wins, even if your hero has fallen. Only a model that you finish off counts; "
        "knocking it down does not."
    )
    if scenario.sends_waves_after(1):
        yield say("Play stops when time is up, no hero is left, or the horde is gone with no wave to come.")
    else:
        yield say("Play stops when time is up, no hero is left, or the horde is gone.")
    if not scenario.tie_break:
        yield say("Players who tie share the win.")


def _waves(scenario: Scenario) -> Iterator[str]:
    if not scenario.sends_waves_after(1):
        return
    if scenario.wave:
        sentences = [
            say(
                "Waves: from round 2, each round brings new zombies to the table's edge, {count} at a time.",
                count=scenario.wave,
            )
        ]
        if scenario.top_up_to:
            sentences.append(say("No wave takes the horde above {count}.", count=scenario.top_up_to))
    else:
        sentences = [
            say(
                "Waves: from round 2, new zombies at the table's edge bring the horde back up to {count} "
                "each round.",
                count=scenario.top_up_to,
            )
        ]
    if scenario.last_wave:
        sentences.append(say("The last wave comes in round {round}.", round=scenario.last_wave))
    yield " ".join(sentences)


def _second_chances(game: Game) -> Iterator[str]:
    scenario = game.scenario
    if scenario.all_steer:
        yield say("If you turn, you steer your zombie, with or without a model of it.")
    if game.house_rules.keep_profile:
        yield say("A zombie that you steer keeps your profile and kit, but cannot shoot.")
    if scenario.comebacks:
        yield say(
            "Once you are out, you may come back in the centre as a new hero, and keep your kills. "
            "Comebacks for each player: {count}.",
            count=scenario.comebacks,
        )
    if scenario.tie_break:
        yield say("A tie goes to a living hero, and then to whoever reached that score first.")


def _changed_rules(rules: HouseRules) -> Iterator[str]:
    usual = HouseRules()
    if rules.hearing != usual.hearing:
        yield say("Noise carries {length}.", length=inches(rules.hearing))
    if rules.zombie_move != usual.zombie_move:
        yield say("Zombies walk {length}.", length=inches(rules.zombie_move))
    if not rules.sight_first:
        yield say("A zombie goes for the nearest hero that it notices, whether seen or heard.")
    if rules.all_round_sight:
        yield say("Zombies see all round, and turn freely before a charge.")
    if not rules.finish_downed_zombies:
        yield say("Even a downed zombie, or one struck by a Killing Blow, is destroyed only on a 6.")
    if not rules.fear:
        yield say("Nobody tests Fear.")


def _your_turn() -> list[str]:
    return [
        say("All heroes act together, never against each other. Your special rules may bend these steps."),
        say("1. Infection. With any tokens, roll a die: you need more than their number, or you turn."),
        say(
            "2. Move. Walk up to M inches, march twice as far, or charge a zombie in sight with M + "
            '2D6. A march within 8" of a standing zombie takes a Leadership test. You cannot leave a '
            "standing enemy."
        ),
        say("3. Stand up, if you are down, on {needs}+.", needs=STANDS_ON),
        say(
            "4. Shoot, unless you marched, charged or are fighting, at a zombie to your front that is"
            " in no fight. Moving, long range and cover make it harder."
        ),
        say("5. Fight. Afterwards, if only one enemy touches you, you may turn to face it."),
    ]


def _horde(game: Game) -> Iterator[str]:
    rules = game.house_rules
    yield say(
        "The screen says where each zombie goes. Players' zombies move first, then the horde, and"
        " then every fight is fought again."
    )
    yield f"{say('Zombies')}: {characteristics(game.zombie)}"
    if not rules.all_round_sight:
        yield say(
            "A zombie sees the quarter circle to its front, at any distance, unless terrain is in the way."
        )
    yield say(
        "Move, turn, shoot or fight, and it hears you within {length}, even through walls.",
        length=inches(rules.hearing),
    )
    if rules.sight_first:
        yield say("It goes for the nearest hero that it sees or, failing that, hears.")
    yield say(
        'It charges only what it sees, {length} + 2D6". You may hold, stand and shoot, or flee '
        '2D6" and die if caught.',
        length=inches(rules.zombie_move),
    )


def _combat(game: Game) -> Iterator[str]:
    cards_tell = all(knows_profile(game, hero.player) for hero in game.players if hero.player)
    if game.house_rules.fear and not cards_tell:
        yield say(
            "Unless you are immune to Fear, begin each round with a test: 2D6, no higher than your "
            "Leadership. Fail, and you fight with WS 1."
        )
    elif game.house_rules.fear:
        yield say(
            "If your card has a Fear test, begin each round with it: 2D6, no higher than your "
            "Leadership. Fail, and you fight with WS 1."
        )
    rolls = say("Roll to hit, then to wound; the target then tries its saves.")
    yield f"{rolls} {say('Your card has the numbers.')}" if cards_tell else rolls
    yield say("Take a token whenever a zombie hits you, even if no wound follows. Tokens never go away.")


def _fates(game: Game) -> Iterator[str]:
    yield say(
        "Out of wounds? Roll a die. A hero dies on {hero}+, and a zombie on a {zombie}. Anything "
        "less is a knock-down.",
        hero=dies_on(Side.HERO),
        zombie=dies_on(Side.ZOMBIE),
    )
    if game.house_rules.finish_downed_zombies:
        yield say("In close combat, blows on a downed model always hit, and one wound kills it.")
    else:
        yield say("In close combat, blows on a downed model always hit, and one wound kills a downed hero.")
    yield say("Dead or turned, you rise as a zombie on the spot.")
    if not game.scenario.all_steer:
        yield say(
            "With a zombie model of your own, you steer it. Without one it joins the horde, and you are out."
        )
    yield say(
        "A zombie that you steer hunts only heroes, and scores for you. When it is destroyed, you are out."
    )
