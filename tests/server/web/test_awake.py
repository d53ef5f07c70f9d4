"""The laptop stays awake for as long as the program serves."""

import sys
from types import SimpleNamespace

import pytest
import wakepy

from server.web import serving


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Serves until the program settles down to wait, and gives what the system had been asked by then."""

    def run():
        modes = []

        def press_ctrl_c(_seconds):
            modes.extend((mode.name, mode.active) for mode in wakepy.global_modes())
            raise KeyboardInterrupt

        monkeypatch.setattr(serving, "time", SimpleNamespace(sleep=press_ctrl_c))
        monkeypatch.setattr(serving.signal, "signal", lambda *_: None)
        monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
        serving.run(serving.Options("127.0.0.1", 0, tmp_path, no_browser=True, lan=False), lambda _: None)
        return modes

    return run


def test_the_laptop_and_its_screen_stay_on_until_the_program_stops(serve, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    assert serve() == [("keep.presenting", True)]
    assert wakepy.global_modes() == []


def test_a_machine_that_cannot_be_kept_awake_serves_without_a_word(serve, monkeypatch, recwarn, capfd):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    assert serve() == [("keep.presenting", False)]
    assert not [each for each in recwarn if each.category is wakepy.ActivationWarning]
    assert capfd.readouterr() == ("", "")
