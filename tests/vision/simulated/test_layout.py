"""The opening is a legal position, and staged so that the demo shows every kind of order."""

import math
from itertools import combinations

from shapely import LineString, Point, Polygon, affinity, box

from vision.simulated import GRAVEYARD, OPENING

HEROES = [figure for figure in OPENING if figure.marker.startswith("H")]
ZOMBIES = [figure for figure in OPENING if figure.marker.startswith("Z")]
FEET = [Polygon(piece.outline) for piece in GRAVEYARD]


def base(figure):
    square = Point(figure.x, figure.y).buffer(10 / 25.4, cap_style="square")
    return affinity.rotate(square, -figure.facing)


def gap(one, other):
    return base(one).distance(base(other))


def sees(zombie, hero):
    for x, y in (*base(hero).exterior.coords, (hero.x, hero.y)):
        bearing = math.degrees(math.atan2(x - zombie.x, y - zombie.y))
        line = LineString([(zombie.x, zombie.y), (x, y)])
        blocked = any(p.blocks_sight and line.intersects(f) for p, f in zip(GRAVEYARD, FEET, strict=True))
        if abs((bearing - zombie.facing + 180) % 360 - 180) <= 45 and not blocked:
            return True
    return False


def test_figures_stand_clear_of_each_other_and_of_the_scenery():
    assert len({figure.marker for figure in OPENING}) == len(OPENING) == 40
    assert min(gap(one, other) for one, other in combinations(OPENING, 2)) >= 1.2
    assert min(base(figure).distance(foot) for figure in OPENING for foot in FEET) >= 0.6
    assert max(math.dist((hero.x, hero.y), (24, 24)) for hero in HEROES) <= 7


def test_scenery_leaves_lanes_and_the_cards_corners_free():
    corners = [Point(x, y).buffer(110 / 25.4, cap_style="square") for x in (0, 48) for y in (0, 48)]
    assert all(foot.is_valid and foot.within(box(0, 0, 48, 48)) for foot in FEET)
    assert not any(foot.intersects(corner) for foot in FEET for corner in corners)
    assert min(one.distance(other) for one, other in combinations(FEET, 2)) > 3


def test_only_a_noise_from_the_first_hero_can_draw_the_first_zombie():
    zombie, (hero, *others) = ZOMBIES[0], HEROES
    assert not any(sees(zombie, each) for each in HEROES)
    assert 4.5 < gap(zombie, hero) < 5.5
    assert min(gap(zombie, other) for other in others) > 8.5


def test_some_zombies_can_charge_many_walk_and_a_few_see_nobody():
    gaps = [min((gap(z, h) for h in HEROES if sees(z, h)), default=math.inf) for z in ZOMBIES]
    assert sum(inches <= 12 for inches in gaps) >= 4
    assert sum(12 < inches < math.inf for inches in gaps) >= 12
    assert gaps.count(math.inf) >= 3
