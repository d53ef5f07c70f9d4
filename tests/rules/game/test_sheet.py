"""One test for each sentence of the event sheet, under the sheet's own headings."""

import pytest

from rules.combat.charts import AUTOMATIC, Fate
from rules.combat.profile import Profile
from rules.combat.weapons import Missile, Weapon
from rules.commands.movement import Charge, Declare, Reform
from rules.commands.overrides import SetNoise, Slay
from rules.commands.phases import RollFor
from rules.commands.setup import Bind, Enlist, SetClock
from rules.game.brawls import strikes
from rules.game.deployment import Breach, breach
from rules.game.fighter import Player
from rules.game.layout import Kind
from rules.game.state import Ending, Game, Phase
from rules.geometry import base_gap
from rules.orders import Action
from rules.play.play import Refusal
from rules.table import Side
from server.files.profile_file import SHIPPED, read_profiles
from tests.match import Match, duel, piece

HIT, MISS = 6, 1


def refusal_of(match, command):
    with pytest.raises(Refusal) as caught:
        match.do(command)
    return caught.value.code


def enlisting(**profile):
    return Enlist(player=Player(profile=Profile(**profile)))


class TestPrzygotowania:
    def test_a_model_must_be_infantry_and_not_monstrous(self):
        assert refusal_of(Match(), enlisting(infantry=False)) == "not_infantry"

    @pytest.mark.parametrize(
        "army", ["Vampire Counts", "tomb kings", "Daemons of Chaos", "Królowie Grobowców"]
    )
    def test_any_army_will_do_but_three(self, army):
        assert refusal_of(Match(), enlisting(army=army)) == "banned_army"
        assert Match().do(enlisting(army="Warriors of Chaos")).game.heroes

    def test_a_champion_counts_as_a_trooper_so_only_troopers_are_offered(self):
        assert all(profile.wounds == 1 and profile.attacks <= 2 for profile in read_profiles(SHIPPED))

    def test_the_kit_is_what_the_model_shows_even_if_its_unit_may_not_take_it(self):
        match = duel(name="Handgunner", weapon=Weapon.GREAT_WEAPON)
        assert strikes(match.game, ("H1",))[0].attack.to_wound == 2

    def test_there_are_no_magic_items_spells_or_marks(self):
        assert refusal_of(Match(), enlisting(magic=True)) == "magic"

    def test_a_player_may_bring_a_matching_zombie_and_play_on_after_turning(self):
        match = duel(brought_zombie=True).until(Phase.HEROES_COMBAT).tap("Z1", "H1", fate=Fate.DEAD).advance()
        assert match.game.phase is Phase.STEERED_MOVE


class TestZasadyGry:
    def test_the_table_is_48_inches_square(self):
        assert (Game().table.width, Game().table.depth) == (48, 48)

    def test_heroes_deploy_near_the_centre_and_zombies_near_an_edge_facing_in(self):
        match = Match().hero(24, 29).hero(24, 32).zombie(24, 44).zombie(30, 38).zombie(3, 24, 270)
        found = [breach(match.game.layout, match[model]) for model in ("H1", "H2", "Z1", "Z2", "Z3")]
        assert found == [None, Breach.FAR_FROM_CENTRE, None, Breach.FAR_FROM_EDGE, Breach.FACING_AWAY]

    def test_the_players_go_first(self):
        assert Match().bystanders().advance().game.phase is Phase.HEROES_MOVE

    def test_each_player_steers_only_their_own_model_and_each_model_is_a_unit_of_one(self):
        match = Match().hero(24, 24).hero(26, 24).zombie(24, 30).advance()
        match.do(Charge(id="H1", target="Z1"), 6, 6)
        assert match["H1"].has_moved
        assert not match["H2"].has_moved

    def test_the_base_rules_hold_where_the_sheet_is_silent(self):
        attack = strikes(duel(weapon_skill=4).game, ("H1",))[0].attack
        assert (attack.to_hit, attack.to_wound) == (3, 4)

    def test_players_may_not_attack_players(self):
        match = Match().hero(24, 24).hero(24, 28).zombie(2, 2).advance()
        assert refusal_of(match, Charge(id="H1", target="H2")) == "same_side"

    def test_there_is_no_magic_phase_so_shooting_follows_movement(self):
        assert (
            Match().hero(missile=Missile.BOW).zombie(24, 44).advance().advance().game.phase is Phase.SHOOTING
        )

    def test_a_lost_round_of_combat_brings_no_break_test(self):
        match = duel(wounds=2).until(Phase.HEROES_COMBAT).tap("Z1", "H1", tokens=1, wounds=1).advance()
        assert match["H1"].wounds == 1
        assert match.game.enemies_of("H1") == [match["Z1"]]

    def test_a_hero_may_reform_after_each_round_of_combat(self):
        match = Match().hero().zombie(27, 24, 270).fight("H1", "Z1").until(Phase.HEROES_REFORM)
        assert match.do(Reform(id="H1"))["H1"].pose.facing == pytest.approx(90)

    @pytest.mark.parametrize(
        ("die", "fate"), [(1, Fate.DOWN), (4, Fate.DOWN), (5, Fate.DEAD), (6, Fate.DEAD)]
    )
    def test_after_its_last_wound_a_hero_is_down_on_1_to_4_and_dead_on_5_or_6(self, die, fate):
        match = duel().until(Phase.HEROES_COMBAT).do(RollFor(), MISS, HIT, 6, die)
        assert match.game.tally["Z1", "H1"].fate is fate

    def test_a_downed_model_does_nothing_has_no_skill_and_dies_of_any_wound_in_combat(self):
        match = duel().adjust("H1", wounds=0).until(Phase.HEROES_COMBAT)
        [only] = strikes(match.game, ("H1", "Z1"))
        assert (only.attack.attacker, only.attack.to_hit) == ("Z1", AUTOMATIC)
        assert match.do(RollFor(), 4).game.tally["Z1", "H1"].fate is Fate.DEAD

    @pytest.mark.parametrize(("die", "wounds"), [(3, 0), (4, 1)])
    def test_it_stands_on_4_or_more_after_its_sides_movement_with_one_wound(self, die, wounds):
        match = Match().bystanders().hero(wounds=3).adjust("H2", wounds=0).until(Phase.HEROES_MOVE)
        assert match.advance().game.phase is Phase.HEROES_STAND
        hero = match.do(RollFor(), die).advance()["H2"]
        assert (hero.wounds, hero.down) == (wounds, not wounds)


class TestPoruszanieZombie:
    def test_nobody_steers_the_horde(self):
        match = Match().hero().zombie(24, 30).until(Phase.HEROES_MOVE)
        assert refusal_of(match, Charge(id="Z1", target="H1")) == "no_charge"

    def test_a_free_zombie_goes_for_the_nearest_hero_it_sees_and_charges_if_it_can(self):
        match = Match().hero(24, 20).hero(28, 24).zombie(24, 34).zombie(30, 47).until(Phase.HORDE_CHARGE)
        assert [(o.action, o.target) for o in match.game.orders] == [
            (Action.CHARGE, "H2"),
            (Action.ADVANCE, "H2"),
        ]

    @pytest.mark.parametrize(("y", "action"), [(32.7, Action.FOLLOW_NOISE), (32.9, Action.SHAMBLE)])
    def test_it_follows_a_noise_within_8_inches_but_may_not_charge_it(self, y, action):
        match = Match().hero().zombie(24, y, 0).advance().do(SetNoise(id="H1", noisy=True)).advance()
        assert match.order("Z1").action is action

    def test_sensing_nobody_it_walks_straight_on_round_obstacles(self):
        match = (
            Match(piece(Kind.BUILDING, 9.5, 31, 10.5, 32)).hero().zombie(10, 30, 0).until(Phase.HORDE_MOVE)
        )
        order = match.order("Z1")
        assert (order.action, order.facing, order.detour.obstacle) == (Action.SHAMBLE, 0, "building")


class TestWalkaZZombie:
    @pytest.mark.parametrize(("die", "fate"), [(1, Fate.DOWN), (5, Fate.DOWN), (6, Fate.DEAD)])
    def test_after_its_last_wound_a_zombie_is_down_on_1_to_5_and_destroyed_only_on_6(self, die, fate):
        match = duel().until(Phase.HEROES_COMBAT).do(RollFor(), HIT, 6, die)
        assert match.game.tally["H1", "Z1"].fate is fate


class TestZakazenie:
    def test_every_hit_gives_a_token_even_without_a_wound(self):
        hero = duel().until(Phase.HEROES_COMBAT).do(RollFor(), MISS, HIT, 1).advance()["H1"]
        assert (hero.tokens, hero.wounds) == (1, 1)

    def test_new_tokens_are_added_to_the_old(self):
        match = duel().until(Phase.HEROES_COMBAT).adjust("H1", tokens=2)
        assert match.tap("Z1", "H1", tokens=1).advance()["H1"].tokens == 3

    def test_a_hero_with_a_token_rolls_at_the_start_of_its_turn(self):
        assert duel().adjust("H1", tokens=1).advance().game.phase is Phase.INFECTION

    def test_a_roll_above_the_tokens_does_nothing(self):
        hero = duel().adjust("H1", tokens=2).advance().do(RollFor(), 3).advance()["H1"]
        assert (hero.side, hero.tokens) == (Side.HERO, 2)

    @pytest.mark.parametrize("die", [1, 2])
    def test_a_roll_equal_or_below_turns_the_hero(self, die):
        assert duel().adjust("H1", tokens=2).advance().do(RollFor(), die).advance()["H1"].side is Side.ZOMBIE


def fallen(**options):
    return duel(**options).until(Phase.HEROES_COMBAT).tap("Z1", "H1", fate=Fate.DEAD).advance()


class TestZamianaWZombie:
    def test_a_hero_who_dies_becomes_a_zombie_at_once(self):
        risen = fallen()["H1"]
        assert (risen.side, risen.wounds, risen.down, risen.removed) == (Side.ZOMBIE, 1, False, False)

    def test_a_player_who_brought_a_zombie_model_uses_it(self):
        assert fallen(brought_zombie=True)["H1"].steered

    def test_otherwise_any_unused_zombie_model_takes_its_place(self):
        assert fallen().do(Bind(id="H1", marker="Z40"))["H1"].marker == "Z40"

    def test_a_player_steers_their_zombie_but_may_not_attack_zombies(self):
        match = fallen(brought_zombie=True)
        assert refusal_of(match, Declare(id="H1", target="Z1")) == "same_side"
        assert match.place("H1", 22, 22).advance().order("H1").action is Action.PLAYER

    def test_a_player_with_no_zombie_model_is_out_and_the_horde_has_the_body(self):
        assert fallen().order("H1").action is Action.SHAMBLE

    def test_its_fight_with_zombies_ends_and_it_stands_an_inch_clear(self):
        game = fallen().game
        assert not game.fights
        assert 1 <= base_gap(*(game.model(game.fighters[each]) for each in ("H1", "Z1"))) < 1.1

    def test_if_other_heroes_were_in_that_fight_it_now_fights_them(self):
        match = duel().hero(26, 25, 270).fight("H3", "Z1").until(Phase.HEROES_COMBAT)
        game = match.tap("Z1", "H1", fate=Fate.DEAD).advance().game
        assert [enemy.id for enemy in game.enemies_of("H3")] == ["Z1", "H1"]
        assert base_gap(game.model(match["H1"]), game.model(match["H3"])) == pytest.approx(0, abs=1e-6)


class TestKoniecGry:
    def test_the_game_ends_at_the_set_time(self):
        match = Match().bystanders().do(SetClock(left_s=60, running=False)).advance()
        match.now_s = 61
        assert match.advance().game.ending is Ending.TIME_UP

    def test_or_when_every_zombie_is_destroyed(self):
        match = Match().hero().zombie(24, 27).fight("H1", "Z1").until(Phase.HEROES_COMBAT)
        assert match.tap("H1", "Z1", fate=Fate.DEAD).advance().game.ending is Ending.HEROES_WIN

    def test_or_when_every_hero_is_dead_or_turned(self):
        match = Match().hero().zombie(24, 27).fight("H1", "Z1").until(Phase.HEROES_COMBAT)
        assert match.tap("Z1", "H1", fate=Fate.DEAD).advance().game.ending is Ending.ZOMBIES_WIN

    def test_the_winner_killed_most_counting_players_killed_after_turning(self):
        match = fallen(brought_zombie=True).fight("H2", "H1").until(Phase.ZOMBIES_COMBAT)
        game = match.tap("H1", "H2", fate=Fate.DEAD).advance().game
        assert ([winner.id for winner in game.leaders], game.ending) == (["H1"], Ending.ZOMBIES_WIN)

    def test_victims_laid_beside_their_killer_are_ignored_by_the_camera(self):
        match = duel().until(Phase.HEROES_COMBAT).tap("H1", "Z1", fate=Fate.DEAD).advance()
        assert [zombie.id for zombie in match.see(Z1=(20, 20, 0)).game.zombies] == ["Z2"]


@pytest.mark.parametrize(("brought_zombie", "kills"), [(True, 1), (False, 0)])
def test_a_turned_player_scores_only_while_steering(brought_zombie, kills):
    match = Match(fear=False).hero(brought_zombie=brought_zombie).hero(24, 27).bystanders().advance()
    match.do(Slay(id="H1")).fight("H2", "H1").until(Phase.HEROES_COMBAT)
    match.tap("H1", "H2", fate=Fate.DEAD).advance()
    assert (match["H2"].side, match.game.score(match["H1"])) == (Side.ZOMBIE, kills)


def test_only_the_side_whose_turn_it_is_rolls_to_stand_up():
    match = Match().bystanders().hero().zombie(10, 40).adjust("H2", wounds=0)
    match.adjust("Z2", wounds=0).until(Phase.HEROES_STAND).do(RollFor(), 6).advance()
    assert (match["H2"].down, match["Z2"].down) == (False, True)
