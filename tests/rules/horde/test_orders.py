import random
from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from rules.geometry import base_gap
from rules.horde import answers_to, earshot, field_of_view, plan_horde
from rules.orders import Action, Hindrance, NoCharge
from rules.table import HouseRules, Model, Pose, Side, Table, Terrain
from server.words.orders import reason
from tests.match import box
from tests.tables import crowded_table

BASE = 20 / 25.4
WALL = Terrain("wall", box(22, 26, 26, 27))


def hero(x=24, y=24, facing=0, name="H1", **state):
    return Model(name, Side.HERO, Pose(x, y, facing), **state)


def zombie(x, y, facing=180, name="Z1", **state):
    return Model(name, Side.ZOMBIE, Pose(x, y, facing), **state)


def order_for(*models, terrain=(), **house_rules):
    orders = plan_horde(Table(terrain=terrain, models=models, house_rules=HouseRules(**house_rules)))
    return next(order for order in orders if order.id == "Z1")


@pytest.mark.parametrize(("facing", "sees"), [(180, True), (227, True), (228, False), (0, False)])
def test_a_zombie_sees_any_part_of_a_base_in_its_front_arc(facing, sees):
    assert bool(order_for(hero(), zombie(24, 34, facing)).sees) is sees


def test_all_round_sight():
    assert order_for(hero(), zombie(24, 34, 0), all_round_sight=True).action is Action.CHARGE


def test_pieces_that_touch_leave_no_seam_and_a_piece_hides_nobody_who_stands_in_it():
    halves = Terrain("a", box(20, 28, 24, 29)), Terrain("b", box(24, 28, 28, 29))
    assert not order_for(hero(), zombie(24, 34), terrain=halves).sees
    assert order_for(
        hero(), zombie(24, 34), terrain=(Terrain("hill", box(20, 20, 28, 28), True, False),)
    ).sees


def test_a_hero_is_seen_through_a_slit_that_shows_neither_its_middle_nor_its_sides():
    slit = Terrain("a", box(20, 25, 24.15, 26)), Terrain("b", box(24.25, 25, 28, 26))
    assert order_for(hero(), zombie(24, 34), terrain=slit).sees


def test_sight_is_the_same_however_little_of_it_is_worked_out_at_once(monkeypatch):
    table = crowded_table(random.Random(0))
    at_once = plan_horde(table)
    monkeypatch.setattr("rules.horde.sight._PAIRS_AT_ONCE", 200)
    assert plan_horde(table) == at_once


@pytest.mark.parametrize(("gap", "hears"), [(8, True), (8.01, False)])
def test_hearing_is_from_edge_to_edge_and_includes_8(gap, hears):
    assert bool(order_for(hero(acted=True), zombie(24, 24 + BASE + gap, 0)).hears) is hears


def test_a_noise_behind_a_wall_is_followed_round_it():
    order = order_for(hero(acted=True), zombie(23.5, 29), terrain=(WALL,))
    assert reason(order) == (
        "Hears H1 4.2\" away behind the wall, and can't charge what it can't see."
        ' Walks 4", going round the wall on the right.'
    )


@pytest.mark.parametrize(("sight_first", "prey"), [(True, "H1"), (False, "H2")])
def test_a_hero_seen_comes_before_a_nearer_one_heard(sight_first, prey):
    models = hero(), hero(24, 38, name="H2", acted=True), zombie(24, 34)
    assert order_for(*models, sight_first=sight_first).target == prey


def test_a_tie_goes_to_the_lower_number_and_is_mentioned():
    order = order_for(hero(21, 24, name="H10"), hero(27, 24, name="H2"), zombie(24, 34))
    assert order.target == "H2"
    assert "Ties with H10" in reason(order)


def test_a_charge_that_falls_short_stumbles_by_the_higher_die():
    order = order_for(hero(), zombie(24, 40, charge_dice=(3, 5)))
    assert (order.needs, order.reached, order.path[-1]) == (12, False, pytest.approx((24, 35)))


def test_a_hero_has_room_for_four_and_the_fifth_walks():
    places = (24, 30, 180), (30, 24, 270), (24, 18, 0), (18, 24, 90), (31, 31, 225)
    horde = [zombie(*place, name=f"Z{number}") for number, place in enumerate(places, 1)]
    orders = plan_horde(Table(models=(hero(), *horde)))
    assert [order.action for order in orders] == [Action.CHARGE] * 4 + [Action.ADVANCE]
    assert orders[-1].no_charge is NoCharge.NO_FREE_FACE


def test_a_shambler_stops_at_the_edge_and_faces_the_centre():
    order = order_for(zombie(24, 46, 0))
    assert (order.end.y, order.facing, order.hindrance) == (
        pytest.approx(48 - BASE / 2),
        180,
        Hindrance.TABLE_EDGE,
    )


def test_a_walled_in_hero_draws_zombies_to_the_wall():
    ring = tuple(
        Terrain("fence", box(*e), False)
        for e in ((21, 21, 27, 22), (21, 26, 27, 27), (21, 21, 22, 27), (26, 21, 27, 27))
    )
    order = order_for(hero(), zombie(24, 30), terrain=ring)
    assert (order.hindrance, order.end.y) == (Hindrance.NO_WAY, pytest.approx(27.4, abs=0.1))


@pytest.mark.parametrize(("width", "passes"), [(0.9, True), (0.7, False)])
@pytest.mark.parametrize(("start", "goal", "facing"), [(27, 4, 180), (21, 44, 0)])
def test_a_gap_is_passed_both_ways_if_a_base_fits(width, passes, start, goal, facing):
    fences = Terrain("a", box(0, 23.5, 24, 24.5), False), Terrain("b", box(24 + width, 23.5, 48, 24.5), False)
    order = order_for(hero(24, goal), zombie(24, start, facing), terrain=fences)
    assert (order.hindrance is None) is passes


def test_one_that_the_camera_shows_inside_a_wall_walks_out():
    assert order_for(hero(24, 47), zombie(24, 27.1, 0), terrain=(WALL,)).length == pytest.approx(4)


def test_one_that_is_put_down_an_inch_into_a_pond_wades_out():
    pond = Terrain("pond", ((20, 20), (28, 20), (28, 28), (20, 28)), blocks_sight=False)
    assert order_for(hero(24, 47), zombie(24, 27, 0), terrain=(pond,)).length == pytest.approx(4)


@pytest.mark.parametrize(
    ("state", "action"),
    [
        ({"down": True, "engaged_with": ("H1",)}, Action.DOWN),
        ({"engaged_with": ("H1",), "controlled": True}, Action.FIGHT),
    ],
)
def test_who_stays(state, action):
    assert order_for(hero(), zombie(24, 30, **state)).action is action


def test_who_would_notice_a_hero_here():
    table = Table(terrain=(WALL,), models=(zombie(24, 29), zombie(24, 12, 0, "Z2"), zombie(2, 24, 90, "Z3")))
    hear, see, charges = answers_to(table, hero(acted=True))
    assert (hear, see, [(order.id, order.needs) for order in charges]) == (["Z1"], ["Z2", "Z3"], [("Z2", 8)])


def test_the_outlines_agree_with_the_senses():
    table = Table(terrain=(WALL,))
    view = shapely.union_all([shapely.Polygon(part) for part in field_of_view(table, zombie(24, 34))])
    assert [view.contains(shapely.Point(at)) for at in ((24, 30), (24, 24), (30, 24), (24, 40))] == [
        True,
        False,
        True,
        False,
    ]
    assert shapely.Polygon(earshot(table, hero())).bounds[2] == pytest.approx(32 + BASE / 2)


@pytest.mark.parametrize("seed", range(5))
def test_on_a_crowded_table_walkers_keep_off_terrain_and_end_an_inch_apart(seed):
    table = crowded_table(random.Random(seed))
    orders, models = plan_horde(table), {model.id: model for model in table.models}
    walls = shapely.union_all(
        [shapely.Polygon(piece.polygon) for piece in table.terrain if piece.blocks_movement]
    )
    walks = [order for order in orders if len(order.path) > 1 and not order.needs]
    assert len(walks) > 15
    for order in walks:
        assert order.length <= 4 + 1e-6
        assert shapely.LineString(order.path).distance(walls) >= BASE / 2 - 1e-3
    for a, b in combinations(walks, 2):
        assert base_gap(replace(models[a.id], pose=a.end), replace(models[b.id], pose=b.end)) >= 1


def test_a_zombie_behind_a_dense_mob_still_finds_a_step_to_take():
    places = [
        (20 + 1.9 * file + 0.95 * (rank % 2), 20 + 1.85 * rank) for file in range(5) for rank in range(5)
    ]
    mob = [zombie(*at, 0, f"Z{number}", down=True) for number, at in enumerate(places, 2)]
    assert order_for(hero(4, 24), zombie(30, 22.8, 270), *mob).length > 0.5
