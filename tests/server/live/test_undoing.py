"""An undo that arrives just after the camera has concluded something."""

from contextlib import closing

import pytest

from rules.commands.overrides import Adjust
from rules.commands.setup import ChangeOptions
from rules.game.history import History
from rules.game.options import Options
from rules.game.state import Phase
from rules.play.play import Refusal
from rules.play.waiting import Watch
from rules.play.witness import Report
from rules.table import Pose
from server.files.journal import Journal
from server.live.host import Host
from tests.rules.following.tables import filmed, in_a_fight, move_the_horde
from tests.server.files.test_journal import saved

TOKEN = Adjust(id="H2", counter="tokens", by=1)


def hosted(tmp_path, match):
    return closing(Host("g", Journal(saved(tmp_path / "g", match)), lambda: match.now_s))


def wait(host, bare=(), **moved):
    """The table lies still for a while, without the `bare` markers."""
    poses = {marker: pose for marker, pose in host.snapshot.game.sightings.items() if marker not in bare}
    watch = Watch(set(poses), dict.fromkeys(bare, 13), {}, {}, dict.fromkeys(poses, 13), still_s=13)
    host.witness(Report(poses | moved, watch=watch))


def decided(host, command):
    host.command(command)
    return host.snapshot.decision


def test_a_kill_that_the_camera_has_just_seen_stays_and_so_does_a_move(tmp_path):
    with hosted(tmp_path, in_a_fight(filmed(just_the_horde=True))) as host:
        shown = decided(host, TOKEN)
        wait(host, bare=["Z4"])
        assert host.snapshot.latest[-1].conclusion
        wait(host, H2=Pose(15, 22, 270))
        host.undo(decision=shown)
        game = host.snapshot.game
        assert (game.fighters["H2"].tokens, game.fighters["H2"].pose.x) == (0, 15)
        assert (game.fighters["Z4"].removed, game.score(game.fighters["H1"])) == (True, 1)
        assert History(host.entries()).game == game


def test_a_turn_that_the_camera_has_just_passed_stays_passed(tmp_path):
    with hosted(tmp_path, move_the_horde(filmed(just_the_horde=True).advance())) as host:
        shown = decided(host, TOKEN)
        wait(host)
        assert host.snapshot.game.round == 2
        host.undo(decision=shown)
        game = host.snapshot.game
        assert (game.fighters["H2"].tokens, game.round, game.phase) == (0, 2, Phase.HEROES_MOVE)


def test_an_undo_that_would_send_a_model_back_with_it_changes_nothing(tmp_path):
    with hosted(tmp_path, move_the_horde(filmed(just_the_horde=True).advance())) as host:
        shown = decided(host, TOKEN)
        wait(host)
        wait(host, H2=Pose(15, 22, 270))
        before = host.snapshot
        with pytest.raises(Refusal, match="built on"):
            host.undo(decision=shown)
        assert host.snapshot is before


def test_a_conclusion_that_rests_on_the_step_is_not_kept_without_it(tmp_path):
    with hosted(tmp_path, in_a_fight(filmed(just_the_horde=False))) as host:
        shown = decided(host, ChangeOptions(options=Options(just_the_horde=True)))
        wait(host, bare=["Z4"])
        assert host.snapshot.latest[-1].conclusion
        with pytest.raises(Refusal, match="built on"):
            host.undo(decision=shown)
