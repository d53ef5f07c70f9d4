"""A request whose answer was lost is sent again under its id, and is done once."""

import pytest

from tests.page import page_over
from tests.server.web.test_at_once import PAGES, at_once
from tests.server.web.test_seats import Phone

TOKEN = {"do": "adjust", "id": "H1", "counter": "tokens", "by": 1}


def send(page, path, body, key="tap 1"):
    return page.post(f"/api/{path}", json=body, headers={"Idempotency-Key": key})


def stamp(page, field="seen"):
    state = page.state()
    return {"game": state["game"], field: state["decision"]}


def tokens(page):
    return page.state()["players"][0]["tokens"]


def test_a_tap_counts_once_for_each_id(page):
    page.begin()
    body = {**stamp(page), "command": TOKEN}
    answers = [send(page, "commands", body, key).json["decision"] - body["seen"] for key in "aabab"]
    assert (answers, tokens(page)) == ([1, 1, 2, 1, 2], 2)


def test_copies_that_arrive_together_count_once(page, companion):
    page.begin()
    body = {**stamp(page), "command": TOKEN}
    answers = at_once(companion, lambda _: send(page.application.test_client(), "commands", body))
    assert ([each.status_code for each in answers], tokens(page)) == ([200] * PAGES, 1)


def test_a_tap_that_was_undone_is_not_done_again_by_a_late_copy(page):
    page.begin()
    body = {**stamp(page), "command": TOKEN}
    send(page, "commands", body)
    undo = {**stamp(page, "decision"), "kind": "undo"}
    assert [send(page, "steps", undo, "tap 2").status_code for _ in range(2)] == [200, 200]
    send(page, "commands", body)
    assert (tokens(page), page.state()["round"]) == (0, 1)


def test_a_new_game_is_begun_once(page):
    for _ in range(2):
        send(page, "games", {})
    assert page.get("/api/games").json["count"] == 2


def test_a_phones_report_counts_once(page, companion):
    page.post("/api/seats", json={"allowed": True})
    page.begin()
    page.do("charge", id="H1", target="Z1", made_it=True)
    page.do("advance")
    phone = Phone(page, "H1").client
    body = {**stamp(page), "command": {"do": "mark", "actor": "Z1", "subject": "H1", "what": "token"}}
    send(phone, "seat/commands", body)
    assert companion.evening.game.tally["Z1", "H1"].tokens == 1
    page.do("nothing", id="H1")
    assert send(phone, "seat/commands", body).status_code == 200
    assert ("Z1", "H1") not in companion.evening.game.tally


def test_a_copy_that_arrives_after_a_restart_does_not_count_again(tmp_path):
    with page_over(tmp_path) as page:
        page.begin()
        body = {**stamp(page), "command": TOKEN}
        send(page, "commands", body)
    with page_over(tmp_path) as page:
        assert (send(page, "commands", body).json["code"], tokens(page)) == ("out_of_date", 1)


@pytest.mark.parametrize("key", ["", "x" * 101])
def test_an_id_of_the_wrong_length_is_refused(page, key):
    assert send(page, "games", {}, key).json["code"] == "bad_input"
