import numpy as np

from vision.simulated import OPENING, Figure, Move
from vision.simulated.errands import HANDS, plan

PAIR = Figure("Z1", 10, 10, 0), Figure("Z2", 10, 14, 0)


def planned(moves, figures=PAIR, under_way=()):
    return plan(moves, {figure.marker: figure for figure in figures}, under_way, 0, np.random.default_rng(0))


def test_the_horde_is_moved_in_order_by_a_few_hands_within_twenty_seconds():
    moves = [Move(figure.marker, ((figure.x + 0.5, figure.y),), 0) for figure in OPENING[8:]]
    errands = planned(moves, OPENING)
    assert [e.after.marker for e in sorted(errands, key=lambda e: e.start_s)] == [m.marker for m in moves]
    assert max(sum(e.start_s <= other.start_s < e.end_s for e in errands) for other in errands) == HANDS
    assert 15 < errands[-1].end_s < 20


def test_a_move_waits_for_the_figure_in_its_place():
    errands = planned([Move("Z1", ((10, 14.3),), 0), Move("Z2", ((10, 18),), 0)])
    assert [errand.after.marker for errand in errands] == ["Z2", "Z1"]


def test_two_figures_can_swap_places():
    first, second = planned([Move("Z1", ((10, 14),), 0), Move("Z2", ((10, 10),), 0)])
    assert second.lifts_s < first.lands_s


def test_a_second_move_starts_where_and_when_the_first_ends():
    first, second = planned([Move("Z1", (), 90)], under_way=planned([Move("Z1", ((20, 10),), 0)]))
    assert second.before == first.after
    assert second.start_s >= first.end_s


def test_a_figure_follows_its_path_and_turns_the_short_way():
    (errand,) = planned([Move("Z1", ((14, 10), (14, 6)), 340)])
    halfway = errand.figure_at((errand.lifts_s + errand.lands_s) / 2)
    assert np.allclose((halfway.x, halfway.y), (14, 10), atol=0.05)
    assert abs(halfway.facing - 350) < 1
