"""Real guests, who report from their phones."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.evenings import eight_fights
from tests.browser.hands import card, move_on, press
from tests.running import SAMPLES, eventually


@pytest.fixture
def server(start):
    server = start("serve")
    server.do("enlist", player={"name": "Iza", "profile": {"missile": "bow"}})
    server.place("H1", 24, 24)
    server.do("add_zombie", at={"x": 24, "y": 34, "facing": 180})
    return server


def seated(guest, server):
    server.ask("seats", {"allowed": True})
    phone = guest(server)
    press(phone, "Iza (H1)")
    expect(phone.get_by_role("button", name="Another hero")).to_be_visible()
    return phone


def own(phone):
    return phone.locator(".own").first


def play_to(server, phase):
    while server.state()["phase"] != phase:
        server.do("advance")


def test_a_guest_looks_until_it_may_report_and_again_once_it_is_freed(server, visit, guest, barriers):
    server.do("advance")
    phone, tv, page = guest(server, ""), guest(server, "tv", (1920, 1080)), visit(server)
    press(phone, "Iza (H1)")
    expect(card(phone, "Who would hear me?")).to_be_visible()
    expect(phone.get_by_role("button", name="Made it")).to_have_count(0)

    press(page, "Menu")
    press(page, "TV and phones")
    press(page, "Players report from their phones")
    press(phone, "Iza (H1)")
    expect(tv.locator(".waiting")).to_have_text("Still to report: Iza")
    assert not barriers(phone)
    assert not barriers(page)
    press(own(phone), "Done")
    expect(tv.locator(".waiting")).to_have_text("Every phone has reported.")
    expect(tv.locator(".story")).to_contain_text("Iza's phone: Done.")

    other = guest(server)
    expect(other.locator("main")).to_contain_text("a hero that is taken")
    press(page, "Free the seat")
    press(other, "Iza (H1)")
    expect(own(other)).to_be_visible()
    expect(phone.locator("main")).to_contain_text("a hero that is taken")


def test_a_latecomer_and_a_browser_with_no_cookie_ask_and_the_laptop_answers(server, visit, guest, barriers):
    phone = seated(guest, server)
    server.do("advance")
    page, late = visit(server), guest(server)
    press(late, "A new hero")
    late.get_by_label("Name").fill("<b>Ala")
    press(late, "Save")
    expect(late.locator("main")).to_contain_text("Waiting for the game master")
    phone.context.clear_cookies()
    phone.goto(server.share())  # the table's code was a cookie too, so it scans again
    press(phone, "Iza (H1)")
    expect(page.locator(".tray")).to_contain_text("<b>Ala asks to join as a new hero")
    expect(page.locator(".tray")).to_contain_text("1 more phone is waiting.")
    assert not barriers(late)
    assert not barriers(page)
    press(page, "Let them in")
    expect(late.locator("main")).to_contain_text("<b>Ala, stand your model on marker H2.")
    expect(page.locator(".tray")).to_contain_text("A phone asks to play as Iza")
    press(page, "Let them in")
    expect(own(phone)).to_contain_text("Charge Z1")

    press(late, "Another hero")
    press(late, "Iza (H1)")
    press(page, "Turn them away")
    expect(late.locator("main")).to_contain_text("The game master has said no")
    expect(own(phone)).to_be_visible()


@pytest.mark.usefixtures("guest")
def test_undo_passes_over_a_report_that_appears_under_the_finger(server, visit):
    phone = server.seat("H1")
    server.do("advance")
    server.do("adjust", id="H1", counter="tokens", by=1)
    page = visit(server)
    expect(page.locator(".waiting")).to_have_text("Still to report: Iza")
    page.evaluate("""() => new MutationObserver((_, watching) => {
        if (!document.querySelector(".waiting.over")) return;
        watching.disconnect();
        [...document.querySelectorAll(".strip button")].find((each) => each.textContent === "Undo").click();
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    phone.report({"do": "done", "id": "H1"})
    eventually(lambda: server.state()["players"][0]["tokens"] == 0)
    assert server.state()["reports"]["waiting"] == []


def test_a_seat_outlasts_sleep_a_reload_and_a_restart(server, guest):
    phone = seated(guest, server)
    server.do("advance")
    expect(own(phone)).to_contain_text("Charge Z1")
    phone.context.set_offline(True)
    press(own(phone), "Done")
    expect(phone.locator(".toast")).to_contain_text("does not answer")
    server.do("advance")
    phone.context.set_offline(False)
    press(own(phone), "Missed")
    expect(phone.locator(".story")).to_contain_text("Iza's phone: Nothing.")

    phone.reload()
    press(own(phone), "Zombie down")
    expect(phone.locator(".story")).to_contain_text("Z1: knocked down")

    server.restart()
    press(own(phone), "Zombie dead")
    expect(phone.locator(".story")).to_contain_text("Z1: dead")
    server.do("advance")
    assert server.state()["players"][0]["kills"] == 1


def test_a_phone_always_shows_the_chance_of_turning_and_tells_infection_beside_the_fight(server, guest):
    phone = seated(guest, server)
    risk = phone.locator(".strip .risk")
    expect(risk).to_have_text("No tokens: no chance of turning")
    server.do("set_fight", hero="H1", zombie="Z1", engaged=True)
    play_to(server, "zombies_combat")
    expect(phone.locator("div.turn")).to_contain_text("Zombies' turn · Close combat")
    press(own(phone), "Token", exact=False)
    expect(risk).to_have_text("1 token: turns on 1 (17%)")
    assert server.state()["reports"]["waiting"] == ["H1"]
    press(own(phone), "Safe")
    expect(phone.locator(".story")).to_contain_text("Iza's phone: Safe.")
    assert server.state()["reports"]["waiting"] == []
    phone.locator(".story").scroll_into_view_if_needed()
    expect(risk).to_be_in_viewport()


def test_a_tap_on_a_card_of_the_last_phase_is_refused_and_says_why(server, guest):
    phone = seated(guest, server)
    server.do("advance")
    expect(own(phone)).to_contain_text("Charge Z1")
    phone.route("**/api/pulse*", lambda route: route.abort())
    expect(phone.locator(".stale")).to_be_visible()
    server.do("advance")
    press(own(phone), "Noisy")
    expect(phone.locator(".toast")).to_contain_text("That phase is over")
    assert not server.state()["models"][0]["noisy"]


def test_players_sign_up_on_a_marker_in_view_or_as_a_new_hero(start, guest, barriers):
    server = start("serve", "--source", SAMPLES / "standard.jpg")
    count = len(eventually(lambda: server.state()["players"]))
    server.ask("seats", {"allowed": True})
    first, second = guest(server), guest(server)
    press(first, "H2")
    press(second, "A new hero")
    press(second, "Save")
    expect(second.locator(".toast")).to_contain_text("no name yet")
    for phone, name in (first, "Żaneta"), (second, "Olo"):
        phone.get_by_label("Name").fill(name)
        phone.get_by_label("Profile").select_option(index=1)
        phone.get_by_label("Missile weapon").select_option(label="bow")
    assert not barriers(first)
    assert first.evaluate("document.documentElement.scrollWidth") <= 390
    press(first, "Save")
    expect(first.locator("main")).to_contain_text("Żaneta, stand your model on marker H2.")
    second.get_by_label("Name").press("Enter")
    expect(second.locator("main")).to_contain_text(f"Olo, stand your model on marker H{count + 1}.")
    named = [seat["player"] for seat in server.state()["players"] if seat["player"]["name"]]
    assert [(bool(each["profile"]["name"]), each["profile"]["missile"]) for each in named] == [
        (True, "bow")
    ] * 2


def test_a_phone_shows_the_zombies_at_its_edge_enlarged_and_turned(server, guest):
    server.do("add_zombie", at={"x": 46, "y": 20, "facing": 270})
    phone = seated(guest, server)
    press(phone, "east")
    play_to(server, "horde_move")
    phone.reload()
    expect(phone.locator(".patch .row")).to_have_text([re.compile("^Z2")])
    expect(phone.locator(".patch .plane")).to_have_attribute("transform", "rotate(90)")
    assert float(phone.locator(".patch .map").get_attribute("viewBox").split()[2]) < 25
    press(phone, "My edge: east")
    press(phone, "north")
    expect(phone.locator(".patch .row")).to_have_text([re.compile("^Z1")])


@pytest.mark.usefixtures("guest")
def test_ten_seats_at_once_refuse_nobody_and_move_nothing_on_the_laptop(start, visit):
    server = start("serve")
    eight_fights(server)
    server.do("set_fight", hero="H10", zombie="Z10", engaged=True)
    server.do("set_fight", hero="H1", zombie="Z1", engaged=False)
    phones = [server.seat(f"H{number}") for number in range(1, 11)]
    play_to(server, "heroes_combat")
    page, shown = visit(server), server.state()
    expect(page.locator(".line.awaited")).to_have_count(10)
    places = "all => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
    before = page.locator(".line").evaluate_all(places)

    def take_a_token(phone):
        hordes_blows = shown["reports"]["cards"][phone.hero]["rows"][-1]
        phone.report(hordes_blows["buttons"][0]["command"], shown)

    with ThreadPoolExecutor(10) as hands:
        list(hands.map(take_a_token, phones))
    expect(page.locator(".waiting")).to_have_text("Every phone has reported.")
    expect(page.locator(".line.awaited")).to_have_count(0)
    assert page.locator(".line").evaluate_all(places) == before
    move_on(page, "Reform")
    assert [player["tokens"] for player in server.state()["players"]] == [1] * 10 + [0]
