"""The table is resized, and its pieces are deleted, under a game and under other pages."""

import pytest

from rules.commands import decide
from rules.commands.pieces import AddPiece, NudgePiece, RemovePiece
from rules.commands.setup import DeployHorde, Resize
from rules.game.deployment import breach, piece_under
from rules.game.history import fold
from rules.game.layout import Kind, Layout
from rules.game.state import Game
from rules.play.play import Refusal
from tests.match import Match, piece


def test_a_game_that_is_made_with_terrain_knows_its_pieces_as_if_they_had_been_laid_out():
    pieces = piece(Kind.POND, 1, 1, 4, 4), piece(Kind.WOOD, 8, 8, 12, 12)
    game = Game(Layout(pieces=pieces))
    assert game.pieces == Match(*pieces).game.pieces
    assert fold(game, decide(game, RemovePiece(number=0), iter(()), 0)).layout.pieces == pieces[1:]


@pytest.mark.parametrize("side", [30, 72])
def test_a_deployment_on_the_page_follows_the_tables_size(side):
    match = Match().hero().do(DeployHorde(count=11)).do(Resize(width=side, depth=side))
    assert [breach(match.game.layout, fighter) for fighter in match.game.in_play] == [None] * 12
    assert all(0 < length < side for fighter in match.game.in_play for length in fighter.pose.at)


def test_in_a_game_only_those_who_would_be_off_a_smaller_table_are_brought_onto_it():
    match = Match().hero(10, 10).zombie(40, 40).zombie(44, 44).advance().do(Resize(width=30, depth=30))
    assert match["H1"].pose.at == (10, 10)
    assert all(0 < length < 30 for zombie in match.game.zombies for length in zombie.pose.at)
    assert match["Z1"].pose.at != match["Z2"].pose.at


WOOD, POND, HILL = (
    piece(Kind.WOOD, 1, 1, 5, 5),
    piece(Kind.POND, 9, 9, 12, 12),
    piece(Kind.HILL, 20, 20, 25, 25),
)


def kinds_after(match, command, seen):
    return [
        each.kind for each in fold(match.game, decide(match.game, command, iter(()), 0, seen)).layout.pieces
    ]


def test_a_late_command_finds_the_piece_that_its_page_showed():
    match = Match(WOOD, POND)
    seen = match.game
    match.do(RemovePiece(number=0)).do(AddPiece(piece=HILL)).do(NudgePiece(number=0, east=1))
    assert kinds_after(match, RemovePiece(number=1), seen) == [Kind.HILL]
    assert kinds_after(match, RemovePiece(number=0), seen) == [Kind.POND, Kind.HILL]
    with pytest.raises(Refusal, match="The terrain has changed"):
        kinds_after(match, NudgePiece(number=0, east=1), seen)


def test_a_piece_that_an_undo_brings_back_is_not_taken_for_its_neighbour():
    match = Match(WOOD, POND).do(RemovePiece(number=0))
    seen = match.game
    assert kinds_after(match.step("undo"), RemovePiece(number=0), seen) == [Kind.WOOD]


def test_a_deployment_that_a_camera_once_saw_follows_the_tables_size():
    match = Match().hero().do(DeployHorde(count=11)).film()
    match.watch = None  # the camera is turned off
    match.do(Resize(width=30, depth=30))
    assert [z.id for z in match.game.zombies if max(z.pose.at) > 30] == []


def test_a_resize_puts_nobody_inside_a_building():
    match = Match(piece(Kind.BUILDING, 10, 24, 20, 30), piece(Kind.BUILDING, 24, 8, 30, 22)).hero()
    match.do(DeployHorde(count=11))
    assert not any(piece_under(match.game.layout, each) for each in match.game.in_play)
    match.do(Resize(width=30, depth=30))
    assert [each.id for each in match.game.in_play if piece_under(match.game.layout, each)] == []
