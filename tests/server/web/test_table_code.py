"""Only those who have the table's code get in."""

import re
import sys
import urllib.error
from contextlib import closing

import pytest
from flask.testing import FlaskClient

from server.live.companion import Companion
from server.web.app import create_app
from server.web.guard import GUESTS_DOOR
from tests.page import page_over
from tests.running import Client, running

DOOR = {GUESTS_DOOR: True}
PAGES = "/", "/tv", "/phone"
NEEDED_TO_ASK = "/page/<path:filename>", "/api/words"


def device(app, address="192.0.2.7", **environ):
    """A browser somewhere on the network, which has scanned nothing."""
    client = FlaskClient(app, app.response_class)
    client.environ_base.update(environ, REMOTE_ADDR=address)
    return client


def is_in(client, **query):
    return client.get("/api/state", query_string=query).status_code == 200


def codes(page):
    """The letters, and what the QR code carries."""
    sharing = page.get("/api/sharing").json
    return sharing["code"], sharing["long_code"]


@pytest.mark.parametrize(
    ("host", "address", "environ"), [("127.0.0.1", "127.0.0.1", DOOR), ("0.0.0.0", "192.0.2.7", {})]
)
@pytest.mark.parametrize("query", [{}, {"code": ""}, {"code": "AAAAAA"}, {"code": "ż" * 22, "key": ""}])
def test_a_guest_with_no_code_gets_nothing_from_any_route(page, companion, host, address, environ, query):
    page.begin()
    page.post("/api/seats", json={"allowed": True})
    app = create_app(companion, host, 0)
    guest, urls = device(app, address, **environ), app.url_map
    for rule in (rule for rule in urls.iter_rules() if rule.rule not in NEEDED_TO_ASK):
        parts = {name: {"whom": "phone", "number": 0}.get(name, "H1") for name in rule.arguments}
        path = urls.bind("localhost").build(rule.endpoint, parts)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            with guest.open(path, method=method, query_string=query, json={}) as answer:
                assert "Set-Cookie" not in answer.headers
                if rule.rule in PAGES:
                    assert "/page/js/code.js" in answer.text, path
                else:
                    assert answer.status_code in (403, 429), path
                    assert answer.json.keys() == {"code", "error"}


def test_one_scan_lets_a_phone_in_and_the_address_keeps_all_but_the_code(page):
    phone = device(page.application)
    welcome = phone.get(f"/tv?lang=pl&code={codes(page)[1]}&turn=90")
    assert welcome.location == "/tv?lang=pl&turn=90"
    with phone.get(welcome.location) as shown:
        assert "/page/js/main.js" in shown.text
    assert is_in(phone)
    assert phone.get("/api/sharing").status_code == 403
    assert not any(code in phone.get("/api/state").text for code in codes(page))


def test_the_letters_may_be_typed_in_any_case_and_a_program_needs_no_cookies(page):
    letters, _ = codes(page)
    assert re.fullmatch("[A-Z]{6}", letters)
    program = FlaskClient(page.application, use_cookies=False)
    program.environ_base.update(DOOR)
    assert all(is_in(program, code=f" {letters.lower()}") for _ in range(40))
    assert program.get("/api/state").json["code"] == "no_code"
    assert program.get("/api/state?code=AAAAAA").json["code"] == "wrong_code"


def test_the_game_masters_key_needs_no_code(page, companion):
    tablet = device(page.application, **DOOR)
    tablet.get("/", query_string={"key": companion.key})
    assert tablet.get("/api/games").status_code == 200


@pytest.fixture
def clock(monkeypatch):
    now_s = [0]
    monkeypatch.setattr("server.live.admission.monotonic", lambda: now_s[0])
    return now_s


def guesses_heard(client, count):
    return [client.get("/api/pulse?code=AAAAAA").status_code for _ in range(count)].count(403)


def test_one_device_gets_five_guesses_a_minute_and_hinders_no_other(page, clock):
    letters, _ = codes(page)
    guesser = device(page.application)
    assert guesses_heard(guesser, 50) == 5
    assert is_in(device(page.application, "192.0.2.8"), code=letters)
    clock[0] = 59
    assert not is_in(guesser, code=letters)
    clock[0] = 61
    assert is_in(guesser, code=letters)


def test_many_devices_get_thirty_and_lock_out_nobody_who_scans_or_is_in(page, clock):
    letters, long_code = codes(page)
    tv = device(page.application, "192.0.2.1")
    assert is_in(tv, code=letters)
    assert sum(guesses_heard(device(page.application, f"192.0.2.{n}"), 5) for n in range(1, 21)) == 30
    assert is_in(tv)
    assert is_in(device(page.application, "192.0.2.1"), code=long_code)


def test_the_cookie_is_no_way_to_guess_the_letters(page):
    guesser = device(page.application)
    guesser.set_cookie("geheimnisnacht_table", codes(page)[0])
    assert not is_in(guesser)


def test_a_new_code_shuts_out_the_old_and_lasts(tmp_path):
    with page_over(tmp_path) as page:
        old, phone = codes(page), device(page.application)
        assert is_in(phone, code=old[1])
        page.post("/api/sharing/new-code", json={})
        new = codes(page)
        assert not any(is_in(phone, code=code) for code in old)
        assert is_in(phone, code=new[0])
    with page_over(tmp_path) as page:
        assert codes(page) == new


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_after_a_restart_phones_are_still_in_strangers_still_out_and_the_state_says_so(tmp_path):
    # As a release without codes left it. `--lan` keeps to that address.
    (tmp_path / "phones.json").write_text('{"version": 1, "address": "127.0.0.2", "report": true}')
    with running("serve", "--lan", "--data", tmp_path) as server:
        phone = Client(server.share())
        server.restart()
        assert server.state()["shared"]
        assert phone.state()["reports"]["allowed"]
        with pytest.raises(urllib.error.HTTPError, match="403"):
            Client(phone.url).state()


def remembered_address(folder):
    with closing(Companion(folder)) as companion:
        return companion.admission.address


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_off_stays_off_or_says_that_it_could_not_be_saved(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "phones.json").write_text('{"address": "127.0.0.2"}')
    with page_over(tmp_path) as page:
        page.post("/api/sharing", json={"address": "127.0.0.2"})
        assert page.state()["shared"]
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full_disk)
            refusal = page.post("/api/sharing", json={"address": None})
            assert refusal.status_code == 507
            assert "No space left" in refusal.json["error"]
            assert page.post("/api/sharing/new-code", json={}).status_code == 507
        assert not page.state()["shared"]
        assert page.post("/api/sharing", json={"address": None}).status_code == 200
    assert remembered_address(tmp_path) is None
    (tmp_path / "sharing.json").write_text("{")
    assert remembered_address(tmp_path) is None


def test_a_server_that_listens_on_the_network_shows_it_and_does_not_pretend_to_be_off(companion):
    laptop = create_app(companion, "0.0.0.0", 0).test_client()
    refusal = laptop.post("/api/sharing", json={"address": None})
    assert refusal.status_code == 400
    assert "--host" in refusal.json["error"]
    assert laptop.get("/api/state").json["shared"]
