import json
import signal
import socket
import sys
import urllib.error
import urllib.request

import pytest

from server.web import sharing
from server.web.guard import GUESTS_DOOR
from tests.running import eventually, running

PHONE = {GUESTS_DOOR: True}
OPEN_TO_PHONES = {"/", "/tv", "/phone", "/page/<path:filename>"}
OPEN_TO_PHONES |= {
    f"/api/{name}"
    for name in ("words", "pulse", "state", "speech", "table.jpg", "models/<model_id>", "probe")
}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_website_can_neither_read_nor_change(page, headers):
    assert page.get("/api/table.jpg", headers=headers).status_code == 403
    assert page.post("/api/games", json={}, headers=headers).status_code == 403


def test_the_page_may_load_nothing_from_elsewhere(page):
    with page.get("/") as answer:
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("environ", [PHONE, {"REMOTE_ADDR": "192.0.2.7"}])
def test_a_phone_can_only_look(page, environ):
    urls = page.application.url_map
    for rule in (rule for rule in urls.iter_rules() if rule.rule not in OPEN_TO_PHONES):
        path = urls.bind("localhost").build(
            rule.endpoint, {name: {"whom": "master", "number": 0}.get(name, "x") for name in rule.arguments}
        )
        method = "POST" if "POST" in rule.methods else "GET"
        assert page.open(path, method=method, environ_base=environ).status_code == 403, path
    assert page.get("/api/state", environ_base=environ).status_code == 200
    assert page.get("/", environ_base=environ).location == "/phone"


def test_the_game_masters_key_opens_everything_and_a_wrong_one_nothing(page, companion):
    for key, status in ("wrong", 403), (companion.key, 200):
        page.get("/", query_string={"key": key}, environ_base=PHONE)
        assert page.get("/api/games", environ_base=PHONE).status_code == status


def test_a_streams_password_is_neither_shown_nor_kept(page, companion):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    page.post("/api/camera", json={"source": f"http://anna:s3cret@127.0.0.1:{port}/video"})
    state = eventually(lambda: (state := page.state())["camera"]["fault"] and state)
    assert "anna:***@" in state["camera"]["fault"]
    assert "s3cret" not in json.dumps(state)
    kept = (path for path in companion.evening.shelf.folder.rglob("*.json"))
    assert not any(b"s3cret" in path.read_bytes() for path in kept)
    assert page.get("/api/state", environ_base=PHONE).json["camera"].keys() == {"health", "label"}


def test_an_oversized_request_is_refused(page):
    assert page.post("/api/commands", data=b" " * 6 * 2**20).status_code == 413


def test_sharing_opens_a_door_for_guests_only_and_closes_it_again(page, companion, monkeypatch):
    monkeypatch.setattr(sharing, "addresses", lambda: {"127.0.0.1": "stand-in"})
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    door = sharing.Sharing(page.application, "::1", port)
    door.share("127.0.0.1")
    url = door.url
    with urllib.request.urlopen(f"{url}api/state?code={companion.admission.code.letters}") as answer:
        assert answer.status == 200
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{url}api/games")
    door.share(None)
    with pytest.raises(urllib.error.URLError) as closed:
        urllib.request.urlopen(f"{url}api/state")
    assert isinstance(closed.value.reason, ConnectionRefusedError)  # Windows words it in its own language


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_stops_the_demo_cleanly():
    # Tests that were started in the background ignore Ctrl+C, and the demo would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with running("demo") as server:
        eventually(lambda: server.state()["orders"])
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
