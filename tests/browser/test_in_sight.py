"""What a long list would push out of sight: a later phase's dice, and who hears whom."""

import pytest
from playwright.sync_api import expect

from tests.browser.evenings import eight_fights, just_the_horde_with_questions
from tests.browser.hands import card, move_on, press
from tests.browser.test_layout import catch_up


@pytest.fixture
def server(start):
    """The heroes move, and the last of them is down."""
    server = start("serve")
    eight_fights(server)
    server.do("advance")
    server.do("set_fate", id="H11", fate="down")
    return server


@pytest.mark.parametrize(("tab", "height"), [("Now", 650), ("Scores", 1080)])
def test_the_large_button_shows_a_die_that_is_out_of_sight_before_it_passes_it(server, visit, tab, height):
    page = visit(server, size=(1366, height))
    press(page, tab)
    page.locator("button.advance").click()
    expect(page.locator("button.advance")).to_contain_text("Move on anyway", timeout=5000)
    expect(card(page, "Then: Heroes stand up").locator(".row")).to_be_in_viewport(ratio=0.99)
    assert server.state()["phase"] == "heroes_move"
    move_on(page, "Shooting")


def test_a_die_that_is_in_sight_on_the_laptop_and_the_tv_costs_no_press(server, visit):
    expect(card(visit(server, "tv"), "Then: Heroes stand up")).to_be_visible(timeout=15_000)
    page = visit(server, size=(1366, 650))
    card(page, "Then: Heroes stand up").evaluate("(dice) => dice.scrollIntoView()")
    move_on(page, "Shooting")


@pytest.mark.parametrize("heroes", [6, 10])
def test_who_hears_whom_needs_no_scrolling_in_just_the_horde(start, visit, heroes):
    server = start("serve")
    just_the_horde_with_questions(server)
    server.do("slay", id="Z2")
    server.do("slay", id="Z3")
    for number in range(heroes + 1, 11):
        server.do("withdraw", id=f"H{number}")
    page = visit(server, "?lang=pl&speak")
    catch_up(page, server)
    for x, y, facing in (24, 36, 0), (34, 30, 0), (35, 20, 270):
        server.do("add_zombie", at={"x": x, "y": y, "facing": facing})
    for number in range(1, heroes + 1):
        server.do("set_noise", id=f"H{number}", noisy=True)
    catch_up(page, server)
    expect(page.locator(".hearing .follows")).to_be_in_viewport(ratio=0.99, timeout=5000)
    expect(page.locator(".hearing .sees")).to_be_in_viewport(ratio=0.99, timeout=5000)
