"""A browser as the camera, and the https door that a phone's comes in by."""

import json
import ssl
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import urlsplit

import numpy as np
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from server.camera.choice import Pulled
from server.live.evening import Evening
from server.web.certificate import ensure_certificate
from tests.running import SAMPLES, eventually, running
from tests.vision.sources.stand_ins import mjpeg_server
from vision.frames import SourceError
from vision.sources import open_source
from vision.sources.pushed import Inbox

FRAME = (SAMPLES / "720p.jpg").read_bytes()


def send(page, device="laptop1", data=FRAME, **query):
    return page.post("/api/camera/frame", query_string={"device": device, **query}, data=data)


def test_frames_become_the_camera_until_another_is_chosen(page):
    assert send(page).status_code == 409
    send(page, begin="true")
    assert "61 markers" in eventually(lambda: (verdict := send(page).json)["fits"] and verdict)["text"]
    assert (page.state()["camera"]["health"], len(page.state()["models"])) == ("watching", 61)
    assert send(page, "phone22", b"bring dice", begin="true").status_code == 400
    assert send(page).status_code == 200
    send(page, "phone22", begin="true")
    assert "Another camera" in send(page).json["error"]


def test_a_sender_waits_for_its_frame_to_be_taken_and_silence_is_a_fault():
    inbox, offered = Inbox(stall_s=0.05), threading.Event()
    with pytest.raises(SourceError, match="No pictures are coming"):
        inbox.open().read()
    with ThreadPoolExecutor() as pool:
        pool.submit(lambda: (inbox.offer(np.zeros((16, 16, 3), np.uint8)), offered.set()))
        assert not offered.wait(0.3)
        assert inbox.open().read().number == 0
        assert offered.wait(30)


def test_the_certificate_is_as_apple_wants_it_and_is_kept_while_it_fits(tmp_path):
    path = tmp_path / "camera.pem"
    path.write_text("junk")
    ensure_certificate(path, "127.0.0.1")
    pem = path.read_bytes()
    certificate = x509.load_pem_x509_certificate(pem)
    usage = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert (list(usage), certificate.signature_hash_algorithm.name) == (
        [ExtendedKeyUsageOID.SERVER_AUTH],
        "sha256",
    )
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    ensure_certificate(path, "127.0.0.1")
    assert path.read_bytes() == pem
    ensure_certificate(path, "127.0.0.2")
    assert path.read_bytes() != pem


@pytest.mark.parametrize(("query", "name"), [("", "https://{}/video"), ("?password=x", "")])
def test_a_trusted_stream_is_remembered_and_one_with_a_password_brings_no_older_camera_back(
    tmp_path, query, name
):
    with mjpeg_server() as stream:
        with closing(Evening(tmp_path)) as evening:
            evening.choose_source("photos:")
            evening.rig.choose(Pulled(f"https://{stream.address}/video{query}", is_trusted=True))
        with (
            closing(Evening(tmp_path)) as evening,
            patch("server.camera.rig.open_source", wraps=open_source) as spy,
        ):
            evening.choose_last_camera()
            assert getattr(evening.camera_status, "name", "") == name.format(stream.address)
            assert all(call.kwargs["trust_certificate"] for call in spy.call_args_list)


class Phone:
    def __init__(self, url, folder):
        self.origin, self.query = (
            f"https://{urlsplit(url).netloc}",
            urlsplit(url).query.removeprefix("start&"),
        )
        self.trust = ssl.create_default_context(cafile=folder / "phone-camera.pem")
        self.trust.verify_flags &= ~ssl.VERIFY_X509_STRICT

    def status(self, path, data=None, query=None):
        url = f"{self.origin}{path}{'&' if '?' in path else '?'}{query or self.query}"
        try:
            with urllib.request.urlopen(url, data, 30, context=self.trust) as answer:
                return answer.status
        except urllib.error.HTTPError as refusal:
            return refusal.code


def test_the_phones_code_sends_pictures_and_does_nothing_else(page, companion):
    assert page.get("/api/phone-camera").json["url"] is None
    url = page.post("/api/phone-camera", json={"address": "127.0.0.1"}).json["url"]
    phone, urls = Phone(url, companion.evening.shelf.folder), page.application.url_map
    try:
        allowed = set()
        for rule in urls.iter_rules():
            values = {"whom": "master", "number": 0, "filename": "moon.svg"}
            path = urls.bind("localhost").build(
                rule.endpoint, {n: values.get(n, "x") for n in rule.arguments}
            )
            if phone.status(path, json.dumps({}).encode() if "POST" in rule.methods else None) != 403:
                allowed.add(rule.rule)
        assert allowed == {"/camera", "/api/camera/frame", "/api/words", "/page/<path:filename>"}
        assert phone.status("/", query=f"key={companion.key}") == 403
        assert phone.status("/api/camera/frame?device=phone22&begin=true", b"", "code=wrong") == 403
        assert phone.status("/api/camera/frame?device=phone22&begin=true", FRAME) == 200
    finally:
        page.post("/api/phone-camera", json={"address": None})
    with pytest.raises(urllib.error.URLError):
        phone.status("/camera")


def test_the_phone_finds_its_way_back_after_a_restart(tmp_path):
    with running("serve", "--data", tmp_path) as server:
        phone = Phone(server.ask("phone-camera", {"address": "127.0.0.1"})["url"], tmp_path)
        assert phone.status("/api/camera/frame?device=phone22&begin=true", FRAME) == 200
    with running("serve", "--data", tmp_path) as server:
        assert phone.status("/api/camera/frame?device=phone22", FRAME) == 200
        server.ask("camera", {"source": None})
    with running("serve", "--data", tmp_path) as server:
        assert server.ask("phone-camera")["url"] is None


@pytest.mark.parametrize(
    "choose",
    [
        lambda page: page.post("/api/camera", json={"source": "photos:"}),
        lambda page: page.post("/api/camera", json={"source": None}),
        lambda page: page.post("/api/footage?name=table.jpg", data=FRAME),
        lambda page: send(page, begin="true"),
    ],
)
def test_a_phones_code_is_spent_once_another_camera_is_chosen(page, companion, choose):
    folder, start = companion.evening.shelf.folder, "/api/camera/frame?device=phone22&begin=true"
    with closing(page.application.extensions["camera_door"]) as door:
        phone = Phone(page.post("/api/phone-camera", json={"address": "127.0.0.1"}).json["url"], folder)
        assert page.post("/api/camera", json={"source": "no such file"}).status_code == 400
        assert [phone.status(start, FRAME), phone.status(start, FRAME)] == [200, 200]
        assert choose(page).status_code == 200
        assert phone.status(start, FRAME) == 403
        door.close()
        door.open_as_it_was_left()
        phone.origin = Phone(door.url, folder).origin
        assert phone.status(start, FRAME) == 403
        assert Phone(door.url, folder).status(start, FRAME) == 200
