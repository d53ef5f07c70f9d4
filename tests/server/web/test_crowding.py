"""No phone can crowd out the other players, and whoever is left outside can ask the game master."""

import pytest

from server.errors import Problem
from tests.server.web import test_seats
from tests.server.web.test_seats import HOTSPOT, Phone, play_to

page = test_seats.page


def names(page):
    return [player["name"] for player in page.state()["players"]]


def asking(page):
    return page.state()["reports"]["asking"]


def reply(page, yes, card=None):
    return page.post("/api/seats/answer", json={"request": (card or asking(page))["id"], "yes": yes})


def renames(phone, hero, times):
    answers = [phone.report("change_player", id=hero, player={"name": f"x{n}"}) for n in range(times)]
    return sum(answer.status_code == 200 for answer in answers)


@pytest.fixture
def clock(monkeypatch):
    """The seconds by which allowances fill up, which pass only when the test says."""
    now_s = [0]
    for module in "allowance", "waiting_room":
        monkeypatch.setattr(f"server.live.{module}.monotonic", lambda: now_s[0])
    return now_s


def test_a_phone_that_floods_is_slowed_and_no_new_cookie_or_address_helps(page, clock):
    iza, olo = Phone(page, "H1"), Phone(page, "H2")
    before = page.state()["decision"]
    assert renames(iza, "H1", 40) == page.state()["decision"] - before == 30
    iza.take(None)
    again = Phone(page, "H1")
    assert again.report("change_player", id="H1", note="x").json["code"] == "too_fast"
    assert renames(olo, "H2", 3) == 3
    clock[0] += 10
    assert renames(again, "H1", 8) == 5
    page.do("advance")
    assert again.report("done", id="H1").status_code == 200


def test_changing_seats_is_slowed_whatever_the_cookie(page, clock):
    answers = [Phone(page, address=HOTSPOT).take(None).json.get("code") for _ in range(32)]
    assert answers == [None] * 30 + ["too_fast"] * 2
    assert Phone(page, "H1").hero == "H1"


def test_one_device_gets_one_seat_and_adds_one_hero(page):
    for hero in "H1", "H2":
        Phone(page, address=HOTSPOT).take(hero)
    assert page.state()["reports"]["seated"] == ["H1"]
    for number in range(5):
        phone = Phone(page, address="192.0.2.251")
        phone.post("seat/sign-up", player={"name": f"x{number}"})
        phone.take(None)
    assert names(page) == ["Iza", "Olo", "x0"]


@pytest.mark.parametrize("keeps_its_cookie", [True, False])
def test_a_phone_that_has_changed_one_player_cannot_go_on_to_another(page, keeps_its_cookie):
    phone = Phone(page, "H2", HOTSPOT)
    assert phone.take("H1").json["hero"] == "H1"  # a slip of the thumb costs nothing
    renames(phone, "H1", 1)
    phone.take(None)
    phone = phone if keeps_its_cookie else Phone(page, address=HOTSPOT)
    phone.take("H2")
    renames(phone, "H2", 1)
    assert names(page) == ["x0", "Olo"]
    assert phone.take("H1").json["hero"] == "H1"


def test_a_family_on_one_hotspot_gets_in_with_a_tap_each(page):
    family = [Phone(page, hero, HOTSPOT) for hero in ("H1", "H2", None)]
    family[2].post("seat/sign-up", player={"name": "Ala"})
    for _ in range(2):
        reply(page, True)
    assert ([phone.hero for phone in family], asking(page)) == (["H1", "H2", "H3"], None)


def test_a_latecomer_asks_and_joins_with_one_tap(page):
    play_to(page, "heroes_move")
    ala = Phone(page)
    assert ala.post("seat/sign-up", player={"profile": {"magic": True}}).json["code"] == "magic"
    assert ala.post("seat/sign-up", player={"name": "Ala"}).json["asking"]
    card = asking(page)
    assert (card["title"], names(page)) == ("Ala asks to join as a new hero", ["Iza", "Olo"])
    assert ala.client.post("/api/seats/answer", json={"request": card["id"], "yes": True}).status_code == 403
    assert [reply(page, True, card).status_code for _ in range(2)] == [200, 409]
    assert (ala.hero, names(page), page.state()["reports"]["waiting"]) == (
        "H3",
        ["Iza", "Olo", "Ala"],
        ["H3"],
    )


def test_a_browser_that_has_lost_its_cookie_gets_its_seat_back_with_one_tap(page):
    old, new = Phone(page, "H1", HOTSPOT), Phone(page, "H1", HOTSPOT)
    assert (old.hero, new.hero) == ("H1", None)
    reply(page, True)
    assert (old.hero, new.hero) == (None, "H1")


def test_a_tap_grants_only_what_its_card_showed(page):
    Phone(page, "H1"), Phone(page, "H2")
    other = Phone(page, "H1")
    card = asking(page)
    other.take("H2")
    assert (reply(page, True, card).status_code, other.hero) == (409, None)
    card = asking(page)
    page.do("withdraw", id="H2")
    page.do("enlist", player={"name": "Ewa"}, marker="H2")
    assert (asking(page), reply(page, True, card).status_code, other.hero) == (None, 409, None)


def test_a_guest_cannot_flood_the_card_and_one_no_sends_it_away(page, clock):
    Phone(page, "H1")
    for _ in range(10):
        Phone(page, address=HOTSPOT).take("H1")
    play_to(page, "heroes_move")
    Phone(page).post("seat/sign-up", player={"name": "Ala"})
    assert asking(page)["more"] == 3
    reply(page, False)
    guest = Phone(page, address=HOTSPOT)
    assert guest.take("H1").json["code"] == "turned_away"
    assert (asking(page)["title"], asking(page)["more"]) == ("Ala asks to join as a new hero", 0)
    clock[0] += 120
    assert guest.take("H1").json["asking"]


def test_a_guests_requests_push_out_nobody_elses_receipt(page):
    def add_a_token():
        page.post("/api/commands", json=body, headers={"Idempotency-Key": "tap"})

    state, guest = page.state(), Phone(page).client
    token = {"do": "adjust", "id": "H1", "counter": "tokens", "by": 1}
    body = {"game": state["game"], "seen": state["decision"], "command": token}
    add_a_token()
    for number in range(2000):
        guest.post("/api/seat", headers={"Idempotency-Key": str(number)})
    add_a_token()
    assert page.state()["players"][0]["tokens"] == 1


def test_a_phone_that_was_turned_away_takes_no_free_seat_either(page, clock):
    Phone(page, "H1")
    guest = Phone(page, "H1", HOTSPOT)
    reply(page, False)
    assert (guest.take("H2").json.get("code"), guest.hero) == ("turned_away", None)


def test_reports_stop_on_a_full_disk_and_the_page_says_that_this_was_not_saved(page, monkeypatch):
    def full(*_):
        raise Problem("The disk is full.")

    monkeypatch.setattr("server.files.phones_file.save_unless_newer", full)
    assert Phone(page, "H1").hero == "H1"
    assert page.post("/api/seats", json={"allowed": False}).status_code == 507
    assert not page.state()["reports"]["allowed"]
