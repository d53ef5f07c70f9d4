"""Players who report from their own phones."""

import json
from contextlib import closing
from itertools import count

import pytest

from server.live.companion import Companion
from server.web.app import create_app
from server.web.guard import GUESTS_DOOR
from tests.page import Page, page_over

_ADDRESSES = (f"192.0.2.{number % 200}" for number in count())
HOTSPOT = "192.0.2.250"


class Phone:
    def __init__(self, page, hero=None, address=None):
        self.client = page.application.test_client()
        self.client.environ_base.update({GUESTS_DOOR: True, "REMOTE_ADDR": address or next(_ADDRESSES)})
        self.client.get("/api/seat")
        if hero:
            assert self.take(hero).status_code == 200

    @property
    def hero(self):
        return self.client.get("/api/seat").json["hero"]

    def post(self, path, **body):
        return self.client.post(f"/api/{path}", json={"game": self.client.state()["game"], **body})

    def take(self, hero):
        return self.post("seat", hero=hero)

    def report(self, do, seen=None, **fields):
        return self.post(
            "seat/commands", seen=seen or self.client.state()["decision"], command={"do": do, **fields}
        )


@pytest.fixture
def page(page):
    """Iza and Olo, far apart, each with a bow and a zombie in charge range."""
    page.post("/api/seats", json={"allowed": True})
    for number, (name, x) in enumerate([("Iza", 10), ("Olo", 38)], 1):
        page.do("enlist", player={"name": name, "profile": {"missile": "bow"}})
        page.place(f"H{number}", x, 24)
        page.do("add_zombie", at={"x": x, "y": 34, "facing": 180})
    return page


def play_to(page, phase):
    while page.state()["phase"] != phase:
        if page.state()["phase"] == "horde_charge":
            page.do("call_charge", made_it=True)
        assert page.do("advance").status_code == 200


def waiting(page):
    return page.state()["reports"]["waiting"]


def test_phones_only_look_once_the_switch_is_off_and_keep_their_seats(page):
    iza = Phone(page, "H1")
    play_to(page, "heroes_move")
    page.post("/api/seats", json={"allowed": False})
    assert iza.report("done", id="H1").status_code == 403
    assert waiting(page) == []
    page.post("/api/seats", json={"allowed": True})
    assert iza.report("done", id="H1").status_code == 200


def test_a_seat_is_one_phones_until_the_game_master_frees_it(page):
    iza, other = Phone(page, "H1"), Phone(page)
    assert other.take("H1").json["hero"] is None
    assert other.take("Z1").json["code"] == "no_hero"
    assert other.post("seats/free", hero="H1").status_code == 403
    page.post("/api/seats/free", json={"game": page.state()["game"], "hero": "H1"})
    assert other.take("H1").json["hero"] == "H1"
    assert iza.report("done", id="H1").json["code"] == "no_seat"


def test_a_browser_that_keeps_no_cookie_takes_no_seat(page):
    assert (
        page.post("/api/seat", json={"game": page.state()["game"], "hero": "H1"}).json["code"] == "no_cookie"
    )


@pytest.mark.parametrize(
    ("phase", "do", "fields"),
    [
        ("setup", "change_player", {"id": "H2", "player": {"name": "x"}}),
        ("setup", "change_player", {"id": "H1", "marker": "H7"}),
        ("heroes_move", "change_player", {"id": "H1", "player": {"name": "x"}}),
        ("heroes_move", "advance", {}),
        ("heroes_move", "done", {"id": "H2"}),
        ("heroes_move", "charge", {"id": "H2", "target": "Z2"}),
        ("heroes_move", "set_noise", {"id": "H1", "noisy": False}),
        ("heroes_move", "move_to", {"id": "H1", "x": 1, "y": 1}),
        ("heroes_move", "adjust", {"id": "H1", "counter": "kills", "by": 1}),
        ("shooting", "set_noise", {"id": "H1", "noisy": True}),
        ("shooting", "roll_for", {}),
        ("shooting", "mark", {"actor": "H2", "subject": "Z2", "what": "dead"}),
        ("horde_charge", "call_charge", {"id": "Z2", "made_it": False}),
        ("horde_charge", "call_charge", {"made_it": False}),
        ("horde_charge", "flee", {"id": "H2"}),
        ("horde_move", "call_charge", {"id": "Z1", "made_it": False}),
        ("zombies_combat", "mark", {"actor": "Z2", "subject": "H2", "what": "token"}),
        ("zombies_combat", "roll_for", {"id": "H2"}),
    ],
)
def test_a_seat_changes_nothing_but_its_own_results_in_this_phase(page, phase, do, fields):
    iza = Phone(page, "H1")
    play_to(page, phase)
    before = page.state()["revision"]
    assert iza.report(do, **fields).json["code"] == "not_yours"
    assert page.state()["revision"] == before


def test_a_tap_from_a_phase_that_is_over_is_refused(page):
    iza = Phone(page, "H1")
    play_to(page, "heroes_move")
    seen = page.state()["decision"]
    page.do("advance")
    assert iza.report("set_noise", seen, id="H1", noisy=True).json["code"] == "out_of_date"


@pytest.mark.parametrize(
    ("phase", "do", "fields", "told"),
    [
        ("heroes_move", "done", {"id": "H1"}, "Done."),
        ("heroes_move", "set_noise", {"id": "H1", "noisy": True}, "Iza makes a noise."),
        ("shooting", "done", {"id": "H1"}, "Holds fire."),
        ("shooting", "mark", {"actor": "H1", "subject": "Z1", "what": "dead"}, "Iza → Z1: dead."),
        ("horde_charge", "call_charge", {"id": "Z1", "made_it": False}, "Z1 falls short."),
        ("zombies_combat", "nothing", {"id": "H1"}, "Nothing."),
        (
            "zombies_combat",
            "mark",
            {"actor": "Z1", "subject": "H1", "what": "down"},
            "Z1 → Iza: knocked down.",
        ),
    ],
)
def test_a_report_is_told_ends_the_wait_and_is_one_step_however_often_it_is_sent(
    page, phase, do, fields, told
):
    iza, _olo = Phone(page, "H1"), Phone(page, "H2")
    play_to(page, phase)
    seen = page.state()["decision"]
    assert waiting(page) == ["H1", "H2"]
    for shown in seen, seen, seen + 1:
        assert iza.report(do, shown, **fields).json == {"decision": seen + 1}
    assert page.state()["story"][0] == f"Iza's phone: {told}"
    if fields.get("subject") == "H1":  # felled and infected, she has two dice to tell on the same screen
        for later in "infection", "heroes_stand":
            assert waiting(page) == ["H1", "H2"]
            assert iza.report("tell_early", id="H1", phase=later, happens=False).status_code == 200
        assert waiting(page) == ["H2"]
        page.decide("steps", kind="undo", steps=2)
    else:
        assert waiting(page) == ["H2"]
    page.decide("steps", kind="undo")
    assert waiting(page) == ["H1", "H2"]


def test_the_game_master_can_answer_for_a_phone(page):
    Phone(page, "H1")
    play_to(page, "zombies_combat")
    assert waiting(page) == ["H1"]
    page.do("nothing", id="H1")
    assert waiting(page) == []


def test_aiming_is_no_report_and_whoever_holds_fire_is_not_rolled_for(page, companion):
    iza = Phone(page, "H1")
    play_to(page, "shooting")
    iza.report("aim", id="H1", target="Z1")
    assert waiting(page) == ["H1"]
    iza.report("done", id="H1")
    page.do("roll_for")
    assert list(companion.evening.game.tally) == [("H2", "Z2")]


def test_a_late_call_leaves_alone_a_zombie_that_now_charges_another_hero(page):
    iza = Phone(page, "H1")
    page.place("H2", 13, 24)
    play_to(page, "horde_charge")
    seen = page.state()["decision"]
    page.do("set_prey", id="Z1", prey="H2")
    assert iza.report("call_charge", seen, id="Z1", made_it=True).json == {"decision": seen + 1}


def test_neighbours_who_call_their_charges_from_one_view_refuse_nobody(page):
    page.do("enlist", player={}, marker="H3")
    page.place("H2", 12, 24)
    page.place("H3", 11, 22)
    for x, y, facing in [(x, 32, 180) for x in range(6, 18, 2)] + [(x, 15, 0) for x in range(6, 18, 2)]:
        page.do("add_zombie", at={"x": x, "y": y, "facing": facing})
    phones = {hero: Phone(page, hero) for hero in ("H1", "H2", "H3")}
    play_to(page, "horde_charge")
    shown = page.state()
    calls = [(hero, row) for hero, card in shown["reports"]["cards"].items() for row in card["rows"]]
    calls = [(hero, row["model"]) for hero, row in calls if row["icon"] == "charge"]
    assert len(calls) > 5
    for number, (hero, zombie) in enumerate(calls):
        answer = phones[hero].report("call_charge", shown["decision"], id=zombie, made_it=number % 2 == 1)
        assert answer.status_code == 200, answer.json


def test_a_phones_card_does_not_offer_to_hush_it(page):
    iza = Phone(page, "H1")
    play_to(page, "heroes_move")
    iza.report("set_noise", id="H1", noisy=True)
    cards = iza.client.state()["reports"]["cards"]
    assert list(cards) == ["H1"]
    assert [(b["label"], b["disabled"]) for b in cards["H1"]["buttons"]] == [("Noisy", True), ("Done", False)]


def test_signing_up_twice_makes_one_hero(page):
    ala = Phone(page)
    assert ala.post("seat/sign-up", player={"profile": {"magic": True}}).json["code"] == "magic"
    for _ in range(2):
        assert ala.post("seat/sign-up", player={"name": "Ala"}).json["hero"] == "H3"
    assert [player["name"] for player in page.state()["players"]] == ["Iza", "Olo", "Ala"]


def test_a_guest_is_told_no_path(page, companion):
    companion.evening.shelf.profiles_path.write_text("not, a, table")
    folder = companion.evening.shelf.folder.parent.name
    assert folder in page.get("/api/choices").text
    choices = Phone(page).client.get("/api/seat/choices")
    assert choices.json["profiles"]
    assert folder not in choices.text


def test_the_next_hero_on_a_marker_does_not_get_the_last_ones_phone(page):
    olo = Phone(page, "H2")
    page.do("withdraw", id="H2")
    page.do("enlist", player={"name": "Ala"}, marker="H2")
    assert olo.hero is None


def test_seats_follow_their_players_into_a_new_game_and_into_no_other(page):
    iza, olo = Phone(page, "H1"), Phone(page, "H2")
    page.do("bind", id="H1", marker="H5")
    page.do("bind", id="H2", marker="H1")
    page.post("/api/games", json={"same_players": True})
    assert (iza.hero, olo.hero) == ("H5", "H1")
    page.post("/api/games", json={})
    page.do("enlist", player={"name": "Ala"})
    assert olo.hero is None


def test_the_file_holds_no_secret_and_a_damaged_one_counts_as_none(tmp_path):
    def opened(companion):
        app = create_app(companion, "127.0.0.1", 0)
        app.test_client_class = Page
        return app.test_client()

    file = tmp_path / "phones.json"
    with closing(Companion(tmp_path)) as companion:
        page = opened(companion)
        page.post("/api/seats", json={"allowed": True})
        page.do("enlist", player={})
        cookie = Phone(page, "H1").client.get_cookie("geheimnisnacht_phone")
    assert cookie.http_only
    assert len(json.loads(file.read_text())["seats"]) == 1
    assert cookie.value not in file.read_text()
    file.write_text(file.read_text()[:-9])
    with closing(Companion(tmp_path)) as companion:
        assert not opened(companion).state()["reports"]["allowed"]


def own_card(phone):
    return phone.client.state()["reports"]["cards"][phone.hero]


def test_a_phone_offers_the_reactions_before_the_dice_that_end_them(page):
    iza = Phone(page, "H1")
    play_to(page, "horde_charge")
    card = own_card(iza)
    firsts = [row["buttons"][0]["command"]["do"] for row in card["rows"]]
    assert (firsts, card["buttons"]) == (["flee", "stand_and_shoot", "call_charge"], [])


def test_nothing_on_a_phone_leaves_a_kill_alone_and_rubbing_out_is_a_button_of_its_own(page, companion):
    def usable():
        buttons = own_card(iza)["buttons"]
        return {each["label"]: each["command"] for each in buttons if not each["disabled"]}

    def fates():
        return [outcome.fate for outcome in companion.evening.game.tally.values()]

    iza = Phone(page, "H1")
    play_to(page, "zombies_combat")
    seen, nothing = page.state()["decision"], usable()["Nothing"]
    iza.report("mark", actor="H1", subject="Z1", what="dead")
    assert iza.report(seen=seen, **nothing).status_code == 200
    assert (fates(), list(usable())) == (["dead"], ["Rub out"])
    iza.report(**usable()["Rub out"])
    assert fates() == [None]


def test_seats_come_back_with_their_heroes_by_undo_and_redo(page):
    olo, ala = Phone(page, "H2"), Phone(page)
    ala.post("seat/sign-up", player={"name": "Ala"})
    page.decide("steps", kind="undo")
    assert ala.hero is None
    page.decide("steps", kind="redo")
    page.do("withdraw", id="H2")
    page.do("enlist", player={"name": "Ewa"}, marker="H2")
    ewa = Phone(page, "H2")
    page.decide("steps", kind="undo", steps=2)
    assert (olo.hero, ala.hero, ewa.hero) == ("H2", "H3", None)
    page.decide("steps", kind="redo", steps=2)
    assert (olo.hero, ewa.hero) == (None, "H2")


def test_each_game_keeps_its_own_seats_through_a_restart(page, companion):
    iza, olo, first = Phone(page, "H1"), Phone(page, "H2"), page.state()["game"]
    page.post("/api/games", json={"same_players": True})
    olo.take(None)
    assert iza.take("H2").json["hero"] == "H2"
    page.post(f"/api/games/{first}/open")
    assert (iza.hero, olo.hero) == ("H1", "H2")
    companion.close()
    with page_over(companion.evening.shelf.folder) as again:
        assert again.state()["reports"]["seated"] == ["H1", "H2"]


def test_seats_that_were_stored_for_one_game_are_kept_until_their_heroes_leave(tmp_path):
    with page_over(tmp_path) as page:
        page.do("enlist", player={})
        seats = [{"hero": "H1", "phone": "0" * 64}]
        stored = {"version": 1, "address": None, "report": True, "game": page.state()["game"], "seats": seats}
    (tmp_path / "phones.json").write_text(json.dumps(stored))
    with page_over(tmp_path) as page:
        assert page.state()["reports"]["seated"] == ["H1"]
        page.do("withdraw", id="H1")
        page.do("enlist", player={})
        assert page.state()["reports"]["seated"] == []
