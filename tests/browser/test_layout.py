"""Every phase of a crowded game can be read. SCREENSHOTS=FOLDER keeps a picture of each."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.game.state import Phase
from tests.browser.evenings import eight_fights, just_the_horde_with_questions
from tests.browser.hands import press, state_on
from tests.running import eventually

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text("utf-8")
FRAME_FAULTS = Path(__file__).with_name("frame_faults.js").read_text("utf-8")
SIZES = PHONE, TABLET, LAPTOP, MONITOR = (390, 844), (1024, 768), (1366, 768), (1920, 1080)
ZOOMED = 683, 384
"""The laptop at 200%."""
LEAST_TABLE_PX = {TABLET: 560, LAPTOP: 560, MONITOR: 800, ZOOMED: 200, PHONE: 200}
LEAST_PANEL_PX = 130
"""Three lines with their buttons."""
FINGER_PX = 36
BOXES = "(elements) => elements.map((each) => each.getBoundingClientRect().toJSON())"
STANDING_ERROR = """async (text) => {
    const { announce } = await import("/page/js/core/screen.js");
    setInterval(() => announce(text), 1000);
}"""


def faults_of(page, name):
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    faults = page.evaluate(LEGIBILITY)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
    return [f"{name}: {fault}" for fault in faults]


def faults_at_each_size(page, name):
    """The game master's page, which is touched on the tablet and the phone."""
    faults, session = [], page.context.new_cdp_session(page)
    for size, table in LEAST_TABLE_PX.items():
        touched = size in (TABLET, PHONE)
        session.send("Emulation.setTouchEmulationEnabled", {"enabled": touched})
        page.set_viewport_size({"width": size[0], "height": size[1]})
        assert page.evaluate("matchMedia('(pointer: coarse)').matches") == touched
        faults += faults_of(page, f"{name}-{size[0]}")
        least = {"leastTable": table, "leastButton": FINGER_PX * touched, "leastPanel": LEAST_PANEL_PX}
        faults += [f"{name}-{size[0]}: {fault}" for fault in page.evaluate(FRAME_FAULTS, least)]
    session.detach()
    return faults


def catch_up(page, server):
    eventually(lambda: not server.state()["planning"])
    eventually(lambda: state_on(page, "version") == (server.state()["version"],))
    expect(page.locator("div.turn")).to_be_visible()


def a_little_happens(server, phase):
    """Enough for every later phase to have work."""
    if phase == Phase.SETUP:
        server.infect("H11", 3)
        server.infect("H6")
        server.do("set_fate", id="H6", fate="down")
    elif phase == Phase.INFECTION:
        server.do("mark", actor="H11", subject="H11", what="turns")
        server.do("roll_for", id="H6")
        server.do("nothing", id="H6")
    elif phase == Phase.HEROES_COMBAT:
        server.do("mark", actor="H1", subject="Z1", what="dead")
        server.do("mark", actor="H2", subject="Z1", what="dead")
        server.do("mark", actor="H7", subject="Z7", what="down")
        server.do("mark", actor="Z3", subject="H3", what="token")


@pytest.mark.parametrize(
    ("set_up", "steps"),
    [(eight_fights, list(Phase)), (just_the_horde_with_questions, [Phase.HEROES_MOVE, Phase.HORDE_MOVE])],
    ids=["whole", "horde"],
)
def test_nothing_is_squeezed_cut_off_covered_or_too_small(start, visit, set_up, steps):
    server = start("serve")
    set_up(server)
    pages = {language: visit(server, f"?lang={language}") for language in ("en", "pl")}
    faults, phases = [], []
    while (state := server.state())["round"] < 2:
        phases.append(phase := state["phase"])
        a_little_happens(server, phase)
        if phase == Phase.HEROES_COMBAT:
            assert len(state["panel"]["cards"]) == 9
        for language, page in pages.items():
            catch_up(page, server)
            if set_up is just_the_horde_with_questions and phase == Phase.HEROES_MOVE:
                expect(page.locator(".tray .question")).to_have_count(2)
            name = f"{set_up.__name__}-{phase}-{language}"
            faults += faults_at_each_size(page, name)
            if (more := page.locator(".line .more").first).count():
                more.click()
                faults += faults_of(page, f"{name}-more")
                page.keyboard.press("Escape")
        server.do("advance")
    assert not faults, "\n".join(faults)
    assert phases == steps


def test_the_strip_can_be_read_with_a_camera_and_the_demos_buttons(start, visit):
    server = start("demo")
    pages = {language: visit(server, f"?lang={language}", PHONE) for language in ("en", "pl")}
    press(pages["en"], "Take over")
    faults = []
    for language, page in pages.items():
        expect(page.locator(".strip .health.watching")).to_be_visible()
        expect(page.locator(".strip .primary")).to_have_count(0)
        faults += faults_at_each_size(page, f"demo-{language}")
    assert not faults, "\n".join(faults)
    press(pages["en"], "Menu")
    for name in "Redo", "Take the table as it is", "Turn the view", "Simulated projector":
        expect(pages["en"].get_by_role("dialog").get_by_role("button", name=name)).to_be_visible()


@pytest.mark.parametrize("place", ["set-up", "play", "dialog"])
def test_an_error_and_a_lost_connection_cover_nothing_and_move_no_button(start, visit, place):
    server = start("serve")
    server.do("enlist", player={"name": "Iza"})
    server.do("deploy_horde", count=3)
    if place != "set-up":
        server.do("advance")
    page = visit(server)
    catch_up(page, server)
    if place == "dialog":
        press(page, "Menu")
    before = page.locator("button").evaluate_all(BOXES)
    page.route("**/api/pulse*", lambda route: route.abort())
    expect(page.locator(".stale")).to_be_visible()
    page.evaluate(STANDING_ERROR, "That phase is over, so the tap was not counted. Look at the table again.")
    expect(page.locator(".toast")).to_be_in_viewport(ratio=1)
    assert page.locator("button").evaluate_all(BOXES) == before
    faults = [fault for fault in faults_at_each_size(page, f"error-{place}") if "small table" not in fault]
    assert not faults, "\n".join(faults)


def test_a_short_list_is_enlarged_and_keeps_its_size_when_tapped(start, visit):
    server = start("serve")
    server.do("change_options", options={"just_the_horde": True})
    server.do("enlist", player={})
    server.do("deploy_horde", count=6)
    server.do("advance")
    server.do("advance")
    page = visit(server)
    ticks = page.locator(".panel .row").get_by_role("button", name="Done")
    expect(ticks).to_have_count(6)
    size = "(words) => parseFloat(getComputedStyle(words).fontSize) * words.currentCSSZoom"
    assert page.locator(".panel .row .name").first.evaluate(size) >= 18
    expect(ticks.last).to_be_in_viewport(ratio=1)
    before = page.locator(".panel button").evaluate_all(BOXES)
    ticks.first.click()
    expect(ticks.first).to_be_disabled()
    assert page.locator(".panel button").evaluate_all(BOXES) == before
    assert not faults_of(page, "six-moves")


def test_the_focus_stays_where_the_keyboard_left_it(start, visit):
    server = start("serve")
    server.do("enlist", player={"name": "Iza"})
    server.do("deploy_horde", count=3)
    server.do("advance")
    page = visit(server)
    menu, dice = (page.get_by_role("button", name=name) for name in ("Menu", "Type the dice"))
    menu.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.get_by_role("button", name="Close").press("Space")
    expect(menu).to_be_focused(timeout=5000)

    dice.press("Space")
    expect(page.locator("div.turn")).not_to_contain_text("Heroes move")
    expect(page.locator(".scroll:focus-within")).to_be_visible(timeout=5000)
    while server.state()["phase"] != Phase.HORDE_MOVE:
        server.do("advance")
    catch_up(page, server)
    expect(page.locator(".scroll:focus-within")).to_be_visible(timeout=5000)

    row = page.locator(".panel .row").first
    tick = row.get_by_role("button", name="Done")
    expect(tick).to_be_enabled()
    tick.press("Enter")
    expect(tick).to_be_disabled()
    expect(row.locator(":focus")).to_have_count(1, timeout=5000)
    page.keyboard.press("Control+z")
    expect(tick).to_be_focused(timeout=5000)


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
