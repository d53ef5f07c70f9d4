import pytest

from rules.commands.pieces import AddPiece, ChangePiece
from rules.game.layout import Kind, Layout
from rules.game.sketches import Sketch
from rules.game.tracing import Traced, retraced, steadied
from server.words.language import speaking
from server.words.shipped import terrain_name
from tests.match import Match, box, piece

HOUSE = Sketch(kind=Kind.BUILDING, polygon=box(36, 36, 41, 40))
WALL = Sketch(kind=Kind.HIGH_WALL, polygon=box(4, 20, 9, 20.5))


def pushed(sketch, east):
    return sketch.model_copy(update={"polygon": tuple((x + east, y) for x, y in sketch.polygon)})


def after(layout, before, now):
    return retraced(layout, Traced(tuple(before)), now)[0]


def names(layout):
    return [each.name for each in layout.pieces]


def edited(layout, **changes):
    return Match(*layout.pieces).do(ChangePiece(number=0, changes=changes)).game.layout


def test_pieces_are_named_by_place_and_kind_in_the_readers_language():
    layout = after(Layout(), (), [HOUSE, WALL, pushed(HOUSE, 6)])
    assert names(layout) == ["north-east building", "west high wall", "north-east building 2"]
    with speaking("pl"):
        assert terrain_name(names(layout)[2]) == "budynek na pn. wschodzie 2"


def test_a_sketch_that_is_added_gets_a_name_and_its_kinds_effects():
    [wood] = Match().do(AddPiece(piece=Sketch(kind=Kind.WOOD, polygon=box(1, 1, 5, 5)))).game.layout.pieces
    assert (wood.name, wood.blocks_sight, wood.cover) == ("south-west wood", False, "soft")


@pytest.mark.parametrize(("typed", "name"), [({}, "north-east pond"), ({"name": "inn"}, "inn")])
def test_another_kind_brings_its_effects_and_leaves_a_typed_name(typed, name):
    [pond] = edited(edited(after(Layout(), (), [HOUSE]), **typed), kind="pond").pieces
    assert (pond.name, pond.blocks_sight, pond.cover) == (name, False, None)


def test_a_piece_that_is_lifted_goes_and_one_drawn_by_hand_stays():
    layout = after(Layout(pieces=[piece(Kind.POND, 20, 20, 24, 24)]), (), [HOUSE, WALL])
    assert names(after(layout, [HOUSE, WALL], [WALL])) == ["pond", "west high wall"]


@pytest.mark.parametrize("east", [0, 0.8, -20])
def test_what_was_thrown_out_stays_out_wherever_it_is_pushed(east):
    assert after(Layout(), [HOUSE], [pushed(HOUSE, east)]).pieces == ()


@pytest.mark.parametrize("east", [0.8, -20])
def test_a_piece_that_is_moved_keeps_what_was_said_of_it(east):
    layout = edited(after(Layout(), (), [HOUSE]), name="mound", kind="hill", height=2)
    [mound] = after(layout, [HOUSE], [pushed(HOUSE, east)]).pieces
    assert (mound.name, mound.kind, mound.height) == ("mound", "hill", 2)
    assert mound.polygon == pushed(HOUSE, east).polygon


def test_what_was_said_of_a_lifted_piece_goes_to_one_like_piece_and_to_no_other():
    layout = edited(after(Layout(), (), [HOUSE]), name="inn")
    layout, traced = retraced(layout, Traced((HOUSE,)), [])
    layout, _ = retraced(layout, traced, [WALL, pushed(HOUSE, -30), pushed(HOUSE, -15)])
    assert names(layout) == ["west high wall", "inn", "north building"]


def test_an_outline_that_was_corrected_outlasts_a_second_tracing():
    layout = edited(after(Layout(), (), [HOUSE]), polygon=box(36, 36, 40, 40))
    assert after(layout, [HOUSE], [pushed(HOUSE, 0.5)]) == layout


def test_a_piece_that_was_drawn_too_large_is_not_added_again():
    layout = Layout(pieces=[piece(Kind.BUILDING, 0, 15, 15, 25)])
    assert after(layout, (), [WALL]) == layout


def test_the_cameras_noise_changes_no_outline():
    assert steadied([HOUSE, WALL], [pushed(HOUSE, 0.1), pushed(WALL, 2)]) == (HOUSE, pushed(WALL, 2))
