"""Network cameras of each kind. Most are read in this process, which is quicker than through a child."""

import base64
import hashlib
import itertools
import os
import socket
import threading
from contextlib import closing
from urllib.request import parse_http_list, parse_keqv_list

import cv2
import numpy as np
import pytest

from tests.vision.sources.stand_ins import mjpeg_server, one_answer, self_signed
from vision.frames import SourceError
from vision.sources import open_source
from vision.sources.faults import UntrustedCertificate
from vision.sources.jpegs import split_jpegs
from vision.sources.stream import Stream

PAGE = "text/html", b"<html>IP Webcam</html>"
SHAPE = 120, 160, 3


@pytest.fixture(autouse=True)
def own_environment():
    """A stream leaves FFmpeg's options there."""
    yield
    os.environ.pop("OPENCV_FFMPEG_CAPTURE_OPTIONS", None)


@pytest.fixture
def server():
    with mjpeg_server() as started:
        yield started


def pictures(spec, count=2, **options):
    offers = itertools.count()

    def wanted(_patience_s):
        assert next(offers) < 100, "nothing that it offers can be decoded"
        return True

    taken = list(itertools.islice(Stream(spec, 0, **options).pictures(wanted), count))
    assert [picture.shape for picture in taken] == [SHAPE] * count
    return taken


def refusal_of(spec):
    with pytest.raises(SourceError) as refusal:
        pictures(spec)
    assert "sigmar" not in str(refusal.value)
    return str(refusal.value)


def still_film(folder):
    """Like H.264, which OpenCV cannot write, MPEG-2 gives a still table as identical frames."""
    path = folder / "still.ts"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mpg2"), 25, SHAPE[1::-1])
    for _ in range(50):
        writer.write(np.full(SHAPE, (200, 90, 30), np.uint8))
    writer.release()
    return "video/mp2t", path.read_bytes()


def test_an_address_needs_no_scheme_and_keeps_its_query(server):
    with closing(open_source(f"{server.address}/?action=stream")) as stream:
        first, second = stream.read(), stream.read()
    assert (stream.kind, server.paths) == ("stream", ["/?action=stream"])
    assert first.picture[0, 0, 0] > 150 > first.picture[0, 0, 2]
    assert (first.picture != second.picture).any()


def test_a_pause_of_three_seconds_is_no_loss_nor_then_is_a_frame_every_two(server):
    with closing(open_source(f"http://{server.address}/video")) as stream:
        stream.read()
        server.stalled.set()
        threading.Timer(3, server.stalled.clear).start()
        while server.stalled.is_set():
            assert stream.read() is not None


def test_a_phone_apps_page_leads_to_its_video(server):
    server.files["/"] = PAGE
    pictures(server.address)
    assert server.paths == ["/", "/video"]


def test_a_camera_with_no_page_of_its_own_is_found_by_its_bare_address(server):
    server.status = 404
    server.files["/video"] = "image/jpeg", cv2.imencode(".jpg", np.zeros(SHAPE, np.uint8))[1].tobytes()
    with closing(open_source(server.address)) as source:
        assert source.read().picture.shape == SHAPE


@pytest.mark.parametrize(("status", "cause"), [(404, "is a web page"), (401, "password")])
def test_a_page_that_leads_to_no_video_says_why(server, status, cause):
    server.files["/"], server.status = PAGE, status
    assert cause in refusal_of(server.address)


@pytest.mark.parametrize(
    ("label", "suffix"), [("image/jpeg", ".jpg"), ("text/plain", ".jpg"), ("image/png", ".png")]
)
def test_a_snapshot_is_fetched_for_each_frame(server, label, suffix):
    server.files["/shot"] = label, cv2.imencode(suffix, np.zeros(SHAPE, np.uint8))[1].tobytes()
    pictures(f"{server.address}/shot")
    assert server.paths == ["/shot"] * 2


@pytest.mark.parametrize(
    "part",
    [
        pytest.param(b"Content-Type: image/jpeg\r\n\r\n%b\r\n--frame\r\n", id="no opening boundary"),
        pytest.param(b"--other\nContent-Length: 7\n\n%b", id="a wrong boundary and length"),
        pytest.param(b"%b", id="bare"),
    ],
)
def test_loose_multipart_is_read(server, part):
    server.part = part
    pictures(server.address, 3)
    assert len(server.paths) == 1


def test_a_stream_outlasts_torn_frames_and_needs_no_end_marks(server):
    whole = server.jpeg
    server.jpeg = lambda number: whole(number)[: -2 if number % 3 else 300]
    pictures(server.address)


@pytest.mark.parametrize("size", [1, 2, 7, 10_000])
def test_jpegs_are_split_however_they_arrive_and_whatever_thumbnail_they_hold(size):
    plain = cv2.imencode(".jpg", np.zeros(SHAPE, np.uint8))[1].tobytes()
    with_thumbnail = plain[:2] + b"\xff\xe1" + (len(plain) + 2).to_bytes(2) + plain + plain[2:]
    sent = b"\xff--".join([b"", with_thumbnail, plain, with_thumbnail])
    chunks = (sent[at : at + size] for at in range(0, len(sent), size))
    assert list(split_jpegs(chunks)) == [with_thumbnail, plain, with_thumbnail]


def test_a_still_table_in_compressed_video_is_not_lost(server, tmp_path):
    server.files["/live.ts"], server.repeats_files = still_film(tmp_path), True
    with closing(open_source(f"http://{server.address}/live.ts")) as stream:
        frames = [stream.read().picture for _ in range(5)]
    assert np.array_equal(frames[-2], frames[-1])


@pytest.mark.parametrize("password", ["sig#mar", "s@g/m?r:", "żółć"])
def test_a_password_is_sent_as_it_was_typed(server, tmp_path, password):
    right = "Basic " + base64.b64encode(f"gm:{password}".encode()).decode()
    server.admits, server.files["/live.ts"] = right.__eq__, still_film(tmp_path)
    pictures(f"gm:{password}@{server.address}/video")
    pictures(f"gm:{password}@{server.address}/live.ts")
    assert "right user name and password" in refusal_of(f"gm:sigmar@{server.address}/video")


def test_a_camera_may_ask_for_a_digest(server):
    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    def admits(header):
        given = parse_keqv_list(parse_http_list(header.removeprefix("Digest ")))
        return given.get("response") == md5(md5("gm", "camera", "sig#mar"), "1", md5("GET", "/video"))

    server.admits, server.challenge = admits, 'Digest realm="camera", nonce="1"'
    pictures(f"gm:sig#mar@{server.address}/video")


def test_a_self_signed_certificate_needs_the_users_word(tmp_path):
    with mjpeg_server(tls=self_signed(tmp_path)) as server:
        server.files["/live.ts"] = still_film(tmp_path)
        url = f"https://{server.address}"
        with closing(open_source(url)) as stream, pytest.raises(UntrustedCertificate, match="trust it"):
            stream.read()
        assert server.paths == []
        with pytest.warns(match="Unverified"):
            pictures(f"{url}/video", trust_certificate=True)
        with pytest.warns(match="Unverified"):
            pictures(f"{url}/live.ts", trust_certificate=True)
        assert "not in http;" in refusal_of(f"http://{server.address}")


@pytest.mark.parametrize(("status", "cause"), [(404, "none of its videos"), (503, "error 503")])
def test_a_refusal_names_its_cause(server, status, cause):
    server.status = status
    assert cause in refusal_of(f"{server.address}/video?pwd=sigmar")


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_camera_that_is_not_started_is_named_as_the_cause(scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "start the camera's app" in refusal_of(f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize(
    ("start", "answer", "cause"),
    [
        ("rtsp://", b"RTSP/1.0 401 Unauthorized", "right user name and password"),
        ("rtsp://gm:sigmar@", b"RTSP/1.0 401 Unauthorized", "does not accept this password"),
        ("rtsp://", b"RTSP/1.0 404 Not Found", "none of its videos"),
        ("rtsp://", b"HTTP/1.1 400 Bad Request", "not in rtsp;"),
        ("http://", b"RTSP/1.0 400 Bad Request", "not in http;"),
        ("https://", b"HTTP/1.1 400 Bad Request", "not in https;"),
    ],
)
def test_a_camera_of_another_mind_is_understood(start, answer, cause):
    with one_answer(answer + b"\r\nCSeq: 1\r\n\r\n") as address:
        assert cause in refusal_of(f"{start}{address}/live")


def test_without_ffmpeg_mjpeg_works_and_other_video_says_why_not(server, tmp_path, monkeypatch):
    server.files["/live.ts"] = still_film(tmp_path)
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    pictures(f"{server.address}/video")
    assert "needs FFmpeg" in refusal_of(f"{server.address}/live.ts")
    assert "needs FFmpeg" in refusal_of(f"rtsp://{server.address}/live")
