import re

from playwright.sync_api import expect

from tests.browser.hands import card, move_on, press
from tests.running import eventually


def test_a_noise_behind_a_wall_changes_a_zombies_order(start, visit, barriers):
    page = visit(start("demo"))
    press(page, "Take over")
    expect(page.locator("g.model")).to_have_count(40)
    expect(page.locator("div.turn")).to_contain_text("The heroes act")
    arrow = page.locator("g.order[data-id=Z1]")
    expect(arrow).to_have_class(re.compile("shamble"))
    assert page.locator(".preview .tip").count() > 25

    for tab in "Horde", "Now":
        press(page.locator("nav.tabs"), tab)
        expect(page.get_by_role("heading", name="If the horde moved now")).to_have_count(int(tab == "Horde"))
        expect(page.locator("ul.legend")).to_have_count(1)

    press(card(page, "Hammerer"), "Noisy")
    expect(arrow).to_have_class(re.compile("follow_noise"))
    expect(page.locator(".earshot")).to_be_visible()
    assert not barriers(page)
    page.locator("g.model[data-id=Z1]").click()
    expect(page.locator(".closeup")).to_contain_text(re.compile("Hears Hammerer .* behind the north wall"))


def test_the_horde_is_moved_and_ticked_off_with_no_hand_on_the_laptop(start, visit, barriers):
    server = start("demo")
    page, tv = visit(server), visit(server, "tv", (1920, 1080))
    press(page, "Take over")
    expect(page.locator("div.turn")).to_contain_text("The heroes act")
    move_on(page, "The horde moves")
    expect(card(tv, "South side")).to_contain_text("toward")
    assert (tv.get_by_role("button").count(), barriers(tv)) == (0, [])
    eventually(lambda: server.state()["round"] == 2, 180)


def test_the_demo_plays_by_itself(start, visit):
    page = visit(start("demo"))
    expect(page.locator("div.turn")).to_contain_text("Zombies' turn", timeout=180_000)
