"""The TV's settings, and what a screen shows when the page cannot start."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import press


@pytest.fixture
def server(start):
    return start("serve")


@pytest.fixture
def page(chromium):
    """Unlike those from `visit`, this page may have errors."""
    with chromium.new_context() as context:
        yield context.new_page()


def expect_view(page, language, turn):
    expect(page.locator(".plane")).to_have_attribute("transform", f"rotate({turn})")
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_a_remote_control_turns_the_tv_and_sets_it_to_polish(server, visit):
    tv = visit(server, "tv")
    expect_view(tv, "en", 0)
    tv.keyboard.press("Enter")
    expect(tv.get_by_role("button", name="Turn the view")).to_be_focused()
    expect_view(tv, "en", 0)
    tv.keyboard.press("Enter")
    expect_view(tv, "en", 90)
    tv.keyboard.press("ArrowRight")
    tv.keyboard.press("Enter")
    expect_view(tv, "pl", 90)

    tv.goto(server.url + "tv")
    expect_view(tv, "pl", 90)


def test_a_pointer_brings_up_the_tvs_buttons_and_they_leave_by_themselves(server, visit, barriers):
    tv = visit(server, "tv")
    expect_view(tv, "en", 0)
    tv.mouse.move(200, 200)
    press(tv, "Turn the view")
    expect_view(tv, "en", 90)
    assert not barriers(tv)
    expect(tv.get_by_role("button")).to_have_count(0)


def test_the_address_sets_the_tv_and_no_other_view_in_that_browser(server, visit):
    page = visit(server, "tv?lang=pl&turn=270")
    expect_view(page, "pl", 270)
    page.goto(server.url + "tv?lang=de&turn=45")
    expect_view(page, "pl", 270)
    page.goto(server.url + "phone")
    expect_view(page, "en", 0)


def test_a_button_overrules_the_address(server, visit):
    phone = visit(server, "phone?lang=pl")
    press(phone, "English")
    expect_view(phone, "en", 0)


@pytest.mark.parametrize("lost", ["main.js", "tv.js"])
def test_a_lost_script_gets_a_sentence_and_a_retry(server, page, barriers, lost):
    page.route(f"**/{lost}", lambda route: route.abort(), times=1)
    page.goto(server.url + "tv")
    expect(page.get_by_role("alert")).to_contain_text("has not loaded")
    expect(page.get_by_role("alert")).to_contain_text("nie wczytała")
    assert not barriers(page)
    page.keyboard.press("Enter")
    expect_view(page, "en", 0)


@pytest.mark.parametrize("lost", ["words", "state"])
def test_a_failed_first_request_gets_a_sentence_until_it_works(server, page, lost):
    page.route(f"**/api/{lost}?*", lambda route: route.abort())
    page.goto(server.url + "tv")
    expect(page.get_by_role("alert")).to_contain_text("has not loaded")
    page.unroute_all()
    expect_view(page, "en", 0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_browser_that_cannot_read_the_scripts_is_told_that_it_is_too_old(server, page):
    page.add_init_script("delete String.prototype.replaceAll")
    page.route("**/dom.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript"))
    page.goto(server.url + "tv")
    expect(page.get_by_role("alert")).to_contain_text("too old")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_tablet_without_dialogs_says_so(server, page):
    page.add_init_script("delete HTMLDialogElement.prototype.showModal; delete window.HTMLDialogElement")
    page.goto(server.url)
    press(page, "Menu")
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_the_pointer_stays_in_sight_over_the_tvs_icon(server, visit):
    page = visit(server)
    press(page, "Menu")
    press(page, "TV and phones")
    expect(page.get_by_role("link", name="Open the TV view here").locator("svg")).to_have_css(
        "cursor", "pointer", timeout=5000
    )
