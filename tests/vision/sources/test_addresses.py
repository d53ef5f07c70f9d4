"""Addresses as people type them. Nothing here connects to anything."""

import socket

import pytest

from vision.frames import SourceError
from vision.sources import faults, open_source
from vision.sources.address import Address
from vision.sources.specs import is_url, source_name


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("0", "Camera 0"),
        ("films/night one.mp4", "night one.mp4"),
        ("photos/table@2x.png", "table@2x.png"),
        ("rtsp://gm:sigmar@127.0.0.1/live", "rtsp://gm:***@127.0.0.1/live"),
        ("rtsp://gm:sig@m/a#r@127.0.0.1/live", "rtsp://gm:***@127.0.0.1/live"),
        ("rtsp://sigmar@127.0.0.1/live", "rtsp://***@127.0.0.1/live"),
        ("http://127.0.0.1/video?user=gm&pwd=sigmar", "http://127.0.0.1/video?***"),
        ("http://127.0.0.1/video?pwd=sig@mar", "http://***"),
        ("rtsp://127.0.0.1/user=gm&password=sigmar", "rtsp://127.0.0.1/***"),
        ("http://[::1", "http://[::1"),
        ("gm:sigmar@127.0.0.1", "gm:***@127.0.0.1"),
    ],
)
def test_source_name(spec, name):
    assert source_name(spec) == name


@pytest.mark.parametrize(
    "spec",
    [
        "http://127.0.0.1:8080/video",
        "127.0.0.1:8080/video",
        "http://127.0.0.1:8080/?action=stream",
        "http://127.0.0.1:4747/video?1920x1080",
        "http://[::1]:8080/axis-cgi/mjpg/video.cgi?resolution=1920x1080&fps=5",
        "rtsp://127.0.0.1/cam/realmonitor?channel=1&subtype=0",
    ],
)
def test_an_address_with_no_password_is_its_own_name_and_so_is_remembered(spec):
    assert source_name(spec) == spec


@pytest.mark.parametrize(
    "start", ["http://", "", "http:/", "http//", "http:", "htp://", "rtsp:\\\\", " HTTP;//"]
)
@pytest.mark.parametrize(
    "rest",
    [
        "gm:sigmar@localhost/video",
        "gm;sigmar@localhost/video",
        "gm:sigmar127.0.0.1/video",
        "gm:sigmar%40localhost",
        "gm:s#/?@sigmar@localhost:8080",
        "gm:sigmar@http://localhost",
        "localhost:8080:gm:sigmar",
        "localhost:8080@gm:sigmar",
        "localhost:8080/video gm sigmar",
        "host/user=a&password=sigmar",
        "host/password=sigmar",
        "host&p=sigmar",
        "host/video?action=stream&k=sigmar",
        "host/video?action=stream;pwd=sigmar",
        "host/video%3Fpwd%3Dsigmar",
        "127.0.0.1/user_gm_password_sigmar/live",
    ],
)
def test_a_password_is_never_echoed(start, rest):
    spec = start + rest
    assert is_url(spec)
    try:
        said = repr(Address.parse(spec))
    except SourceError as refusal:
        said = str(refusal)
    assert "sigmar" not in said + source_name(spec)


@pytest.mark.parametrize(
    ("spec", "url"),
    [
        (" 127.0.0.1:8080 ", "http://127.0.0.1:8080"),
        ("gm:x@localhost:554/live", "rtsp://gm:x@localhost/live"),
        ("RTSP://gm:s@g/m#r?@[::1]:8554/live", "rtsp://gm:s%40g%2Fm%23r%3F@[::1]:8554/live"),
        ("rtsp://gm:12/34@127.0.0.1/live", "rtsp://gm:12%2F34@127.0.0.1/live"),
        ("rtsp://gm:sig%23mar@127.0.0.1", "rtsp://gm:sig%23mar@127.0.0.1"),
        ("http://127.0.0.1:81/video?pwd=s@g#r", "http://127.0.0.1:81/video?pwd=s@g%23r"),
        ("http://127.0.0.1:8080/#viewer", "http://127.0.0.1:8080/"),
    ],
)
def test_an_address_is_understood(spec, url):
    assert Address.parse(spec).url(with_login=True) == url


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("rstp://gm:sigmar@127.0.0.1/live", "unknown kind of stream"),
        ("rtsp:/gm:sigmar@127.0.0.1:554/live", "begin an address with http://"),
        ("127.0.0.1/video?pwd=sigmar", "begin an address with http://"),
        ("http://127.0.0.1:80800/video", "mistyped address"),
        ("http://127.0.0.1;8080/video", "mistyped address"),
    ],
)
def test_a_mistyped_address_is_refused_at_once(spec, cause):
    with pytest.raises(SourceError, match=rf"127\.0\.0\.1.*{cause}"):
        open_source(spec)


@pytest.mark.parametrize("path", [r"C:\Users\gm@home\table.jpg", "C:/table.jpg", "game 19:30.mp4", "a=b.jpg"])
def test_a_missing_file_is_not_taken_for_an_address(path):
    assert not is_url(path)


def test_a_file_that_exists_is_not_taken_for_an_address(tmp_path):
    path = tmp_path / "shot&width=640.jpg"
    assert is_url(str(path))
    path.touch()
    assert not is_url(str(path))


def test_an_unknown_host_is_named_as_the_cause():
    wrapped = OSError("with the password")
    wrapped.__context__ = socket.gaierror()
    assert "names no device" in str(faults.unreachable(Address.parse("http://localhost"), wrapped))
