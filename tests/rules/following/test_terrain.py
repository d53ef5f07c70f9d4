"""What the game makes of a piece of terrain that the camera sees elsewhere, or not at all."""

from dataclasses import replace

from rules.commands.overrides import SetNoise
from rules.commands.pieces import NudgePiece
from rules.game.layout import Kind
from rules.game.state import Phase
from rules.play.pushed import PieceSeen
from rules.play.witness import Report
from tests.match import Match, piece

HILL, HOUSE = piece(Kind.HILL, 10, 10, 18, 18), piece(Kind.BUILDING, 30, 30, 34, 34)


def begun():
    match = Match(HILL, HOUSE, fear=False).hero(12, 12).hero(24, 5).zombie(16, 17, 0).zombie(24, 40)
    return match.film().advance()


def shifted(piece, east, north=0):
    return tuple((x + east, y + north) for x, y in piece.polygon)


def tell(match, number, seen):
    watch = replace(match.watch, pieces={match.game.piece_keys[number]: seen})
    return match.catch_up(Report(match.game.sightings, watch=watch))


def titles(match):
    return [card.title for card in match.notices() if card.about]


def test_models_that_a_hill_carries_along_have_not_moved():
    match = begun().see(H1=(14, 12, 0), H2=(26, 5, 0), Z1=(18, 17, 0))
    tell(match, 0, PieceSeen(shifted(HILL, 2), 3))
    assert [(hero.pose.x, hero.acted) for hero in match.game.heroes] == [(14, False), (26, True)]
    assert (match["Z1"].pose.x, match.game.clues) == (18, {})


def test_a_hero_who_walked_before_the_hill_was_pushed_has_still_moved():
    match = begun().see(H1=(12, 15, 0)).see(H1=(14, 15, 0))
    hero = tell(match, 0, PieceSeen(shifted(HILL, 2), 3))["H1"]
    assert (hero.pose.at, hero.acted) == ((14, 15), True)


def test_frozen_orders_go_round_a_house_that_is_pushed_into_their_way():
    match = begun().until(Phase.HORDE_MOVE)
    assert match.order("Z2").detour is None
    tell(match, 1, PieceSeen(shifted(HOUSE, -8, 4), 3))
    assert match.order("Z2").detour.obstacle == "building"


def test_going_back_past_two_pushes_concludes_neither_again():
    match = begun().do(SetNoise(id="H2", noisy=True))
    for east in 2, 5:
        tell(match, 1, PieceSeen(shifted(HOUSE, east), 3))
    tell(match.step("undo", 3), 1, PieceSeen(shifted(HOUSE, 5.1), 3))
    assert (match.game.layout.pieces[1], titles(match)) == (HOUSE, ["Has the building been moved?"])
    assert (match.step("redo", 3).game.layout.pieces[1].polygon, titles(match)) == (shifted(HOUSE, 5), [])


def test_a_question_tells_namesakes_apart_by_where_they_stand():
    match = Match(piece(Kind.BUILDING, 2, 40, 6, 44), HOUSE).hero(24, 5).zombie(24, 40).film().advance()
    assert titles(tell(match, 0, PieceSeen(None, 10))) == ["Has the north-west building gone?"]


def test_moving_the_outline_by_hand_settles_the_question():
    match = tell(begun(), 1, PieceSeen(None, 10))
    assert titles(match.do(NudgePiece(number=0, east=1))) == ["Has the building gone?"]
    assert titles(match.do(NudgePiece(number=1, east=1))) == []
