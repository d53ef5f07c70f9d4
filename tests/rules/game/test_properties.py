"""Thousands of random commands, legal and not, with the camera talking in between."""

import random

import pytest

from rules.bots import play_phase
from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.commands import by_hand, decide, movement, overrides, phases, results, setup
from rules.commands.command import Result, Spot
from rules.game.fighter import Player
from rules.game.history import Entry, History
from rules.game.layout import Kind
from rules.play.play import Refusal
from rules.table import Side
from server.dice import program_dice
from server.files.exports import export_game, import_game
from server.files.profile_file import SHIPPED, read_profiles
from server.live.adviser import advise
from server.views.chronicle import chapters
from server.views.closeup import closeup
from server.views.state import game_json
from tests.match import Match, piece

PROFILES = read_profiles(SHIPPED)
STEPS = 350


def any_command(chance, game):
    a, b = (chance.choice([*game.fighters, "nobody"]) for _ in range(2))
    if game.fights and chance.random() < 0.5:
        fight = chance.choice(game.fights)
        a, b = chance.sample([fight.hero, fight.zombie], 2)
    elif game.orders and chance.random() < 0.5:
        order = chance.choice(game.orders)
        a, b = chance.sample([order.id, order.target or b], 2)
    spot = Spot(x=chance.uniform(14, 34), y=chance.uniform(-1, 34), facing=chance.uniform(0, 360))
    result = Result(tokens=chance.choice([0, 0, 1]), fate=chance.choice([None, *Fate]))
    player = Player(profile=chance.choice(PROFILES), brought_zombie=chance.random() < 0.7)
    test = chance.choice([Purpose.MARCH, Purpose.RALLY, Purpose.RESTRAINT])
    coin = chance.random() < 0.5
    return chance.choice(
        [
            *[phases.Advance()] * 7,
            phases.Roll(id=a if coin else None),
            phases.Tally(actor=a, subject=b if coin else a, result=result),
            phases.Aim(id=a, target=b),
            movement.Place(id=a, at=spot),
            movement.Face(id=a, facing=spot.facing),
            movement.Charge(id=a, target=b, made_it=coin),
            movement.Declare(id=a, target=b),
            movement.Flee(id=a),
            movement.StandAndShoot(id=a, target=b, result=result if coin else None),
            movement.TakeTest(id=a, test=test),
            movement.RollCharges(id=a if coin else None),
            movement.CarryOut(id=a),
            movement.Reform(id=a),
            overrides.SetNoise(id=a, noisy=coin),
            overrides.SetPrey(id=a, prey=b if coin else None),
            overrides.Correct(id=a, wounds=chance.randint(0, 2), tokens=1 if coin else None),
            overrides.Slay(id=a, by=b if coin else None),
            overrides.Restore(id=a, side=chance.choice(list(Side))),
            overrides.SetFight(hero=a, zombie=b, engaged=coin),
            setup.Enlist(player=player, id=a if coin else None),
            setup.AddZombie(at=spot) if coin else setup.Withdraw(id=a),
            results.Mark(actor=a, subject=b, what=chance.choice(["token", "wound", *Fate])),
            results.NothingHappened(id=a),
            results.RollFor(id=a if coin else None),
            results.FallShort(id=a, target=b),
            results.CallCharge(id=chance.choice([a, None]), made_it=coin),
            by_hand.MoveTo(id=a, x=spot.x, y=spot.y),
            by_hand.Adjust(id=a, counter=chance.choice(["tokens", "wounds", "kills"]), by=1 if coin else -1),
            setup.Bind(id=a, marker=f"Z{chance.randint(1, 20)}"),
        ]
    )


def attempt(match, command, dice):
    before = match.game
    try:
        match.add(Entry(kind="decision", time_s=0, events=decide(before, command, dice, 0)))
    except Refusal as refusal:
        assert match.game is before
        return refusal
    return None


def check_sense(game):
    pairs = [(fight.hero, fight.zombie) for fight in game.fights]
    assert len(set(pairs)) == len(pairs)
    for hero, zombie in pairs:
        assert game.fighters[hero] in game.heroes
        assert game.fighters[zombie] in game.zombies
    assert len({fighter.marker for fighter in game.in_play}) == len(game.in_play)
    assert all(fighter.down == (fighter.wounds == 0) for fighter in game.in_play)


def buttons_of(view):
    cards = [*view["panel"].cards, *view["notices"]]
    cards += [card.more for card in cards if card.more]
    parts = [view["panel"], *(part for card in cards for part in (card, *card.rows))]
    return [button for part in parts for button in part.buttons if not (button.disabled and button.rolls)]


def stir(match, chance, dice):
    game, luck = match.game, chance.random()
    if luck < 0.1 and game.in_play:
        fighter = chance.choice(game.in_play)
        goal = next((order.end for order in game.pending if order.id == fighter.id), fighter.pose)
        match.see(
            **{fighter.marker: (goal.x + chance.gauss(0, 0.6), goal.y, goal.facing + chance.gauss(0, 30))}
        )
    elif luck < 0.15:
        steps = chance.randint(1, min(5, len(match.history.past)))
        match.step("undo", steps)
        match.step("redo", steps)
        assert match.game == game
    elif luck < 0.4 and not game.ending:
        advice = advise(game)
        if buttons := buttons_of(game_json(game, advice.orders, advice.charges, set(game.sightings), 0)):
            assert attempt(match, chance.choice(buttons).command, dice) is None, "the page offered a refusal"
        closeup(game, chance.choice(list(game.fighters.values())), advice.orders, master=True)
    else:
        attempt(match, any_command(chance, game), dice)


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_commands_leaves_a_game_that_makes_sense_replays_and_ends(seed):
    chance = random.Random(seed)
    dice, match = (
        program_dice(chance),
        Match(piece(Kind.BUILDING, 28, 28, 32, 31), piece(Kind.WOOD, 15, 15, 20, 20)),
    )
    for number in range(4):
        match.do(setup.Enlist(player=Player(profile=chance.choice(PROFILES), brought_zombie=number > 0)))
    match.do(setup.DeployHorde(count=7))
    for _ in range(STEPS):
        stir(match, chance, dice)
        check_sense(match.game)

    replayed = History(import_game(export_game(match.entries)))
    assert replayed.game == match.game
    assert chapters(replayed)[0]["steps_back"] == len(replayed.past)

    round_now = match.game.round
    for _ in range(15):
        for command in play_phase(lambda: match.game):
            assert attempt(match, command, dice) is None
    assert match.game.ending or match.game.round > round_now
