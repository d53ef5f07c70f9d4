"""Every phase of a crowded game can be read. SCREENSHOTS=FOLDER keeps a picture of each."""

import os
from pathlib import Path

from playwright.sync_api import expect

from rules.game.state import Phase
from tests.browser.evenings import eight_fights
from tests.browser.hands import press, state_on
from tests.running import eventually

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text("utf-8")
SIZES = (390, 844), (1024, 768), (1366, 768), (1920, 1080)


def faults_of(page, name):
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    faults = page.evaluate(LEGIBILITY)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
    return [f"{name}: {fault}" for fault in faults]


def catch_up(page, server):
    eventually(lambda: not server.state()["planning"])
    eventually(lambda: state_on(page, "version") == (server.state()["version"],))
    expect(page.locator("div.turn")).to_be_visible()


def a_little_happens(server, phase):
    """Enough for every later phase to have work."""
    if phase == Phase.SETUP:
        server.do("correct", id="H11", tokens=3)
        server.do("correct", id="H6", tokens=1, wounds=0)
    elif phase == Phase.INFECTION:
        server.do("mark", actor="H11", subject="H11", what="turns")
        server.do("roll_for", id="H6")
        server.do("nothing", id="H6")
    elif phase == Phase.HEROES_COMBAT:
        server.do("mark", actor="H1", subject="Z1", what="dead")
        server.do("mark", actor="H2", subject="Z1", what="dead")
        server.do("mark", actor="H7", subject="Z7", what="down")
        server.do("mark", actor="Z3", subject="H3", what="token")


def test_no_text_is_squeezed_cut_off_or_covered(start, visit):
    server = start("serve")
    eight_fights(server)
    pages = {language: visit(server, f"?lang={language}") for language in ("en", "pl")}
    faults, phases = [], []
    while (state := server.state())["round"] < 2:
        phases.append(phase := state["phase"])
        a_little_happens(server, phase)
        if phase == Phase.HEROES_COMBAT:
            assert len(state["panel"]["cards"]) == 9
        for language, page in pages.items():
            catch_up(page, server)
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                faults += faults_of(page, f"{phase}-{language}-{width}")
            if (more := page.locator(".line .more").first).count():
                more.click()
                page.set_viewport_size({"width": 390, "height": 844})
                faults += faults_of(page, f"{phase}-{language}-more")
                page.keyboard.press("Escape")
        server.do("advance")
    assert not faults, "\n".join(faults)
    assert phases == list(Phase)


def test_the_strip_can_be_read_on_a_phone_with_a_camera_and_the_demos_buttons(start, visit):
    server = start("demo")
    pages = {language: visit(server, f"?lang={language}", (390, 844)) for language in ("en", "pl")}
    press(pages["en"], "Take over")
    faults = []
    for language, page in pages.items():
        expect(page.locator(".strip .health.watching")).to_be_visible()
        expect(page.locator(".strip .primary")).to_have_count(0)
        faults += faults_of(page, f"demo-{language}")
    assert not faults, "\n".join(faults)


def test_a_zombie_that_two_heroes_fight_can_be_tapped(start, visit):
    server = start("serve")
    eight_fights(server)
    page = visit(server)
    page.locator("g.model[data-id=Z1] .disc").click(timeout=5000)
    expect(page.locator(".closeup h3").first).to_have_text("Z1")


def test_the_check_finds_each_kind_of_fault(chromium):
    with chromium.new_context() as context:
        page = context.new_page()
        page.set_content(
            '<p style="width: 1em; word-break: break-word">narrow</p>'
            '<p class="card" style="width: 1em; overflow: hidden">clipped</p>'
            '<p>hidden</p><p style="margin-top: -2.5em; height: 2em; position: relative"></p><p>sound</p>'
        )
        faults = [fault.partition(" in ")[0] for fault in page.evaluate(LEGIBILITY)]
    assert faults == ["squeezed: narrow", "cut off: clipped", "covered: hidden"]
