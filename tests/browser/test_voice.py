"""The voice, with a stand-in for the browser's engine."""

import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from server.files.exports import export_game
from tests.browser.hands import card, press
from tests.rules.following.tables import filmed, in_a_fight

ENGINE = Path(__file__).with_name("speech_engine.js").read_text()
ON = "The voice is on."
NORTH, EAST, SOUTH = ORDERS = [
    "North side. Zombie 1, four inches toward Hero 1.",
    "East side. Zombie 2, four inches toward Hero 1.",
    "South side. Zombie 3, four inches toward Hero 2.",
]


def take_up(server, match):
    name = server.ask("games/import", json.loads(export_game(match.entries)))["name"]
    server.ask(f"games/{name}/open", {})
    return server


@pytest.fixture
def server(start):
    """Three zombies have their orders."""
    return take_up(start("serve"), filmed(just_the_horde=True).advance())


@pytest.fixture
def listen(visit):
    def open_page(server, path="", **engine):
        page = visit(server, "page/moon.svg")
        page.add_init_script(f"{ENGINE}; Object.assign(engine, {json.dumps(engine)})")
        page.goto(server.url + path)
        return page

    return open_page


def hears(page, *sentences):
    """It says these next, and for a few of its steps nothing more."""
    page.wait_for_function("(count) => engine.said.length >= count", arg=len(sentences))
    page.wait_for_timeout(400)
    assert page.evaluate("engine.said.splice(0)") == list(sentences)


def pause(page):
    page.evaluate("engine.skipped_ms += 20_000")


def test_it_reads_what_is_left_ticks_and_does_not_nag(server, listen, barriers):
    page, asked = listen(server), []
    page.on("request", lambda request: "speech" in request.url and asked.append(request))
    expect(page.locator("button.advance")).to_be_visible()
    hears(page)
    assert not asked

    press(page, "Voice")
    hears(page, ON, "Zombies' turn.", *ORDERS)
    expect(page.locator(".spoken")).to_have_text(SOUTH)
    assert set(page.evaluate("engine.used")) == {"English"}
    assert not barriers(page)

    server.do("carry_out", id="Z3")
    expect(page.locator(".spoken")).to_have_text(ON)
    assert page.evaluate("engine.ticks") == 1
    for sentences in (NORTH, EAST), (NORTH, EAST), ():
        pause(page)
        hears(page, *sentences)
    press(page, "Undo")
    hears(page, SOUTH)
    assert page.evaluate("engine.ticks") == 1

    press(page, "Voice")
    server.do("advance")
    expect(page.locator("div.turn")).to_contain_text("Round 2")
    hears(page)
    expect(page.locator(".spoken")).to_have_count(0)
    assert "speak" not in page.url


def test_alone_it_gives_the_next_move_as_each_lands_and_cuts_a_made_one_short(server, listen):
    page = listen(server)
    press(page, "One at a time")
    press(page, "Voice")
    words = {"Z1": NORTH, "Z2": EAST, "Z3": SOUTH}
    first, second, third = (order["id"] for order in server.state()["orders"])
    hears(page, ON, "Zombies' turn.", words[first])
    page.evaluate("engine.holds = true")
    server.do("carry_out", id=first)
    hears(page, words[second])
    server.do("carry_out", id=second)
    hears(page, words[third])
    assert page.evaluate("engine.cut") == [words[second]]


def test_the_tv_waits_for_a_voice_and_a_tap_and_outlasts_an_engine_that_never_ends(server, listen):
    far_away = {"name": "far away", "lang": "pl-PL", "localService": False}
    tv = listen(server, "tv?speak&lang=pl", voices=[far_away], allowed=False, holds=True)
    expect(tv.locator(".spoken")).to_be_visible()
    pause(tv)
    expect(tv.locator(".spoken")).to_contain_text("nie ma własnego polskiego głosu")
    tv.evaluate("engine.voices.push({ name: 'Polish', lang: 'pl-PL', localService: true })")
    expect(tv.locator(".spoken")).to_contain_text("czeka na dotknięcie")
    tv.evaluate("engine.allowed = true")
    tv.keyboard.press("Enter")
    hears(tv, "Głos jest włączony.")
    for sentence in "Tura zombie.", "Strona północna. Zombie 1, cztery cale, cel: Bohater 1.":
        pause(tv)
        hears(tv, sentence)

    expect(tv.locator(".remote")).to_have_count(0)
    tv.keyboard.press("Enter")
    expect(tv.locator(".remote button:focus")).to_be_visible()
    tv.keyboard.press("ArrowLeft")
    tv.keyboard.press("Enter")
    expect(tv.locator(".spoken")).to_have_count(0)
    assert tv.evaluate("engine.current") is None


def test_the_tap_that_is_asked_for_may_be_on_the_voices_own_button(server, listen):
    page = listen(server, "?speak", allowed=False)
    expect(page.locator(".spoken")).to_contain_text("needs a tap")
    page.evaluate("engine.allowed = true")
    press(page, "Voice")
    hears(page, ON, "Zombies' turn.", *ORDERS)


def test_questions_are_asked_once_and_old_conclusions_are_not_told(start, listen):
    match = in_a_fight(filmed(just_the_horde=True))
    match.now_s = time.time()
    server = take_up(start("serve"), match.wait(12, bare=["Z1", "Z4"], covered=["Z2", "Z3"]))
    assert [each["text"] for each in server.ask("speech")["conclusions"]] == ["Hero 1 destroys Zombie 4."]
    page = listen(server, "?speak")
    gone = "Who killed Zombie 1? It is not where it stood, and is left out until you say, or drag it."
    hears(page, ON, "Heroes' turn.", gone, "Knocked down? Zombie 2.", "Zombie 3.")
    press(card(page, "Knocked down?"), "All are down")
    expect(page.locator(".spoken")).to_have_text(ON)
    server.ask("games", {})
    expect(page.locator("div.turn")).to_contain_text("Set-up")
    hears(page)


def test_each_conclusion_comes_before_the_next_order_unless_it_is_undone(server, listen):
    page, conclusions = listen(server, holds=True), []

    def with_conclusions(route):
        route.fulfill(json={**route.fetch().json(), "conclusions": conclusions})

    def conclude(*texts):
        conclusions[:] = [{"key": text, "heading": "", "text": text, "time_s": time.time()} for text in texts]
        with page.expect_response("**/api/speech*"):
            server.do("add_zombie")

    page.route("**/api/speech*", with_conclusions)
    press(page, "Voice")
    for sentence in ON, "Zombies' turn.":
        hears(page, sentence)
        page.evaluate("engine.finish()")
    hears(page, NORTH)
    conclude("First.", "Second.", "Third.")
    hears(page)
    page.evaluate("engine.finish()")
    hears(page, "First.")
    conclude("Second.", "Third.")
    hears(page, "Second.")
    page.evaluate("engine.finish()")
    hears(page, "Third.")
    assert page.evaluate("engine.cut") == ["First."]
