"""Taps on a bad connection, and in quick succession."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.hands import press, state_on
from tests.running import eventually


@pytest.fixture
def server(start):
    server = start("serve")
    server.do("enlist", player={"name": "Iza"})
    server.do("add_zombie", at={"x": 24, "y": 36, "facing": 180})
    server.do("advance")
    return server


@pytest.fixture
def fight(server, visit):
    server.do("charge", id="H1", target="Z1", made_it=True)
    server.do("advance")
    page = visit(server)
    expect(page.get_by_role("button", name="Token")).to_be_enabled()
    return page


@pytest.mark.parametrize("answer", ["never comes", "is cut off"])
def test_a_tap_whose_answer_is_lost_shows_that_it_is_on_its_way_and_counts_once(server, fight, answer):
    def lose_the_first(route):
        done = route.fetch()
        tries.append(route.request.headers["idempotency-key"])
        if len(tries) > 1:
            route.fulfill(response=done)
        elif answer == "is cut off":
            route.fulfill(body=done.body()[:5])

    tries, before = [], server.state()["decision"]
    fight.route("**/api/commands*", lose_the_first)
    press(fight, "Token", exact=False)
    expect(fight.locator(".sending")).to_have_text("1 tap is on its way…", timeout=4000)
    expect(fight.locator(".sending")).to_be_empty()
    expect(fight.locator(".toast")).to_be_empty()
    assert (len(tries), len(set(tries)), server.state()["decision"]) == (2, 1, before + 1)


def test_taps_behind_one_that_is_given_up_are_given_up_too(server, fight):
    before = server.state()["decision"]
    fight.route(
        "**/api/commands*",
        lambda route: route.abort() if "token" in route.request.post_data else route.continue_(),
    )
    press(fight, "Token", exact=False)
    fight.locator("button.advance").click()
    expect(fight.locator(".toast")).to_contain_text("does not answer")
    expect(fight.locator(".sending")).to_be_empty()
    assert server.state()["decision"] == before


def test_a_state_that_is_cut_off_is_not_taken(server, fight):
    fight.route("**/api/state*", lambda route: route.fulfill(body='{"game": "20'))
    with fight.expect_response("**/api/state*"):
        server.infect("H1")
    fight.wait_for_timeout(300)
    assert state_on(fight, "phase") == ("heroes_combat",)


def test_quick_ticks_on_neighbouring_rows_all_count(start, visit):
    server = start("serve")
    server.do("enlist", player={})
    for number in range(6):
        server.do("add_zombie", at={"x": 14 + 4 * number, "y": 44, "facing": 180})
    while server.state()["phase"] != "horde_move":
        server.do("advance")
    page = visit(server, size=(1024, 768), has_touch=True)
    ticks = page.locator(".panel .row").get_by_role("button", name="Done")
    expect(ticks).to_have_count(6)
    expect(ticks.first).to_be_enabled()
    first, second = (ticks.nth(number).bounding_box() for number in range(2))
    x, session = first["x"] + first["width"] / 2, page.context.new_cdp_session(page)
    began_s = datetime.now().timestamp()
    for number, y in enumerate([first["y"] + first["height"] - 3, second["y"] + 3]):
        for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points, "timestamp": began_s + 0.4 * number}
            session.send("Input.dispatchTouchEvent", touch)
    eventually(lambda: sum(order["done"] for order in server.state()["orders"]) == 2, 5)


def test_an_end_is_as_far_off_as_it_really_is_on_the_nights_that_the_clocks_change(server, visit):
    page = visit(server, timezone_id="Europe/Warsaw")
    for now, end, minutes in [
        ("2026-10-24T23:00+02:00", "04:00", 360),
        ("2026-10-25T02:10+01:00", "02:30", 20),
        ("2026-10-25T02:40+02:00", "02:30", 50),
        ("2026-03-28T23:00+01:00", "04:00", 240),
    ]:
        page.clock.set_fixed_time(datetime.fromisoformat(now))
        page.locator("button.clock").click()
        page.get_by_label("Or end at").fill(end)
        page.get_by_label("Or end at").press("Enter")
        expect(page.get_by_role("dialog")).to_be_hidden(timeout=5000)
        assert server.state()["clock"]["left_s"] == 60 * minutes
