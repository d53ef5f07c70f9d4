from playwright.sync_api import expect

from tests.browser.hands import card, move_on, press, whole_game
from tests.running import SAMPLES, eventually


def test_one_tap_from_the_table_to_the_arrows_and_two_for_a_fall(start, visit, barriers):
    server = start("serve")
    page, tv = visit(server), visit(server, "tv", (1920, 1080))
    press(page.locator(".ways"), "Just the horde", exact=False)
    expect(page.get_by_role("heading", name="Print the kit")).to_be_visible()
    server.ask("camera", {"source": str(SAMPLES / "standard.jpg")})
    expect(page.locator("button.advance")).to_contain_text("Begin the game")
    move_on(page, "The heroes act")
    expect(page.locator("g.order").first).to_be_visible()

    press(card(page, "H1").first, "Noisy")
    for screen in page, tv:
        expect(screen.locator(".earshot")).to_be_visible()
        expect(screen.locator(".scores, button.clock, span.clock")).to_have_count(0)
    assert not barriers(page)

    page.locator("g.model[data-id=Z1] .disc").click()
    press(page.locator(".closeup"), "Down")
    expect(page.locator("g.model.down")).to_have_count(1)
    expect(card(page, "H1").first).to_contain_text("Is heard.")
    move_on(page, "The horde moves")
    move_on(page, "Round 2")
    press(page, "Undo")
    eventually(lambda: server.state()["phase"] == "horde_move")


def test_the_way_is_asked_first_and_once_and_can_be_changed(start, visit, barriers):
    server = start("serve", "--source", SAMPLES / "standard.jpg")
    eventually(lambda: server.state()["players"])
    page = visit(server)
    expect(page.locator(".ways b")).to_have_text(["Just the horde", "The whole game"])
    expect(page.locator(".ways [aria-pressed=true]")).to_have_count(0)
    assert not barriers(page)
    whole_game(page).reload()
    move_on(page, "Heroes move")
    server.do("end_game")
    server.ask("games", {})

    elsewhere = visit(server)
    expect(elsewhere.get_by_role("heading", name="Deploy", exact=True)).to_be_visible()
    press(elsewhere, "Playing: The whole game")
    press(elsewhere.locator(".ways"), "Just the horde", exact=False)
    expect(elsewhere.get_by_role("button", name="Playing: Just the horde")).to_be_visible()


def test_an_evening_with_a_name_a_clock_a_token_and_a_winner(start, visit, barriers):
    server = start("serve")
    page, tv = visit(server), visit(server, "tv", (1920, 1080))
    page.locator("button.advance").click()
    press(page.get_by_role("list", name="Set-up"), "Players", exact=False)
    press(page, "Add a player")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.get_by_label("Name", exact=True).fill("Iza")
    page.keyboard.press("Enter")
    expect(tv.locator(".scores")).to_have_text("Iza")
    server.do("enlist", player={})
    server.do("deploy_horde", count=3)
    expect(page.locator("button.advance")).to_contain_text("Begin the game")
    move_on(page, "The heroes act")

    press(page.locator(".strip"), "Clock")
    page.get_by_label("Minutes to play").fill("30")
    page.keyboard.press("Enter")
    expect(tv.locator("span.clock")).to_contain_text("29:")
    page.locator("button.clock").click()
    press(page, "No time limit")
    expect(tv.locator("span.clock")).to_have_count(0)

    page.locator("g.model[data-id=H2] .disc").click()
    press(page.locator(".closeup .row", has_text="Tokens"), "More")
    expect(tv.locator(".scores").get_by_role("img", name="1 token")).to_be_visible()
    page.locator("g.model[data-id=Z1] .disc").click()
    press(page.locator(".closeup .row", has_text="Killed by"), "Iza (H1)")
    expect(page.locator(".closeup")).to_have_count(0)
    server.do("end_game")
    for screen in page, tv:
        expect(screen.locator(".ending h2")).to_have_text("Iza")
        expect(screen.locator(".awards")).to_contain_text("First blood")
    assert not barriers(page)
