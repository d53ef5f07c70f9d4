"""The demo's players on a small table, a frame at a time."""

from random import Random

import pytest

from rules.commands.phases import Advance
from rules.commands.setup import ChangeOptions, Enlist, LayOut
from rules.game.clues import Finding
from rules.game.events import Concluded
from rules.game.options import Options
from rules.game.state import Phase
from server.graveyard import graveyard, party
from server.live.demo.players import Players
from tests.evening import Evening, Room, apart
from vision.simulated import Figure

FAR_APART = (
    Figure("H1", 24, 18, 0),
    Figure("Z1", 17, 45, 180),
    Figure("Z2", 23, 45, 180),
)


def way(just_the_horde):
    return ChangeOptions(options=Options(just_the_horde=just_the_horde))


class Stage:
    def __init__(self, evening):
        self.evening, live = evening, evening.companion.evening
        live.start_game([way(just_the_horde=True), LayOut(layout=graveyard()), Enlist(player=party(1)[0])])
        self.host, self.players = live.host, Players(live, evening.room.camera, Random(0))
        evening.begin()

    @property
    def game(self):
        return self.host.snapshot.game

    def perform(self, script, until):
        give_up_s = self.evening.room.now_s + 90
        while not until():
            self.evening.wait(0.25)
            for seconds in script():
                self.evening.wait(seconds)
                assert self.evening.room.now_s < give_up_s
                if until():
                    return
            assert self.evening.room.now_s < give_up_s

    def play_until_round(self, number):
        self.perform(self.players.play, lambda: self.game.round == number)

    def table_shows_the_game(self):
        figures = self.evening.room.figures
        return all(apart(figures[each.marker], each.pose) < 0.5 for each in self.game.in_play)


@pytest.fixture
def stage(tmp_path):
    evening = Evening(tmp_path, Room(FAR_APART))
    yield Stage(evening)
    evening.close()


def test_rounds_pass_on_the_cameras_conclusions_alone(stage):
    begun = len(stage.host.entries())
    stage.play_until_round(3)
    firsts = [entry.events[0] for entry in stage.host.entries()[begun:] if entry.kind != "sighting"]
    assert all(isinstance(event, Concluded) for event in firsts)
    turns = [event.finding for event in firsts if event.finding is not Finding.CHARGES_LEFT]
    assert turns == [Finding.HORDE_SET_OFF, Finding.HORDE_MOVED] * 2
    assert all(apart(stage.evening.room.figures[start.marker], start) > 2 for start in FAR_APART)


def test_play_goes_on_after_a_visitor_has_undone_the_hordes_setting_off(stage):
    stage.perform(stage.players.play, lambda: stage.game.phase is Phase.HORDE_MOVE)
    stage.evening.undo()
    assert stage.game.phase is Phase.HEROES_MOVE
    stage.play_until_round(2)
    assert stage.table_shows_the_game()


def test_a_visitor_who_has_taken_over_gets_the_horde_moved_for_them(stage):
    stage.host.command(Advance())
    stage.perform(stage.players.stand_by, lambda: not stage.game.pending)
    assert all(apart(stage.evening.room.figures[start.marker], start) > 1 for start in FAR_APART[1:])
    assert apart(stage.evening.room.figures["H1"], FAR_APART[0]) == 0


def test_the_whole_game_is_played_on_the_page(stage):
    stage.host.command(way(just_the_horde=False))
    stage.play_until_round(2)
    assert stage.table_shows_the_game()
