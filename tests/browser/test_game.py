import re

from playwright.sync_api import expect

from tests.browser.hands import card, drag, move_on, on_screen, press, tap_table, type_dice, whole_game
from tests.running import eventually


def add_player(page, name, profile, *, zombie_model):
    press(page, "Add a player")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("combobox", name="Profile").select_option(label=profile)
    page.get_by_label("Brought a zombie model").set_checked(zombie_model)
    press(page, "Save")
    expect(page.locator("ul.card")).to_contain_text(name)


def roll(within, page, dice):
    """Some lines keep their Roll one tap deeper."""
    expect(within).to_be_visible()
    if not within.get_by_role("button", name="Roll", exact=True).count():
        press(within, "More")
        within = page.get_by_role("dialog")
    press(within, "Roll")
    type_dice(page, dice)


def test_a_short_game_from_roster_to_winner_with_typed_dice(start, visit, barriers):
    server = start("serve")
    page, tv = whole_game(visit(server)), visit(server, "tv", (3840, 2160))
    press(page, "Players", exact=False)
    add_player(page, "Red", "Empire: Halberdier", zombie_model=True)
    add_player(page, "<b>Blue</b>", "Empire: Handgunner", zombie_model=False)
    press(page, "Horde")
    press(page, "Add zombies by tapping")
    tap_table(page, 24, 34)
    expect(page.locator("g.model.zombie")).to_have_count(1)
    press(page, "Now")
    press(page, "Deploy", exact=False)
    expect(card(page, "Deployment")).to_contain_text('More than 6" from an edge')
    move_on(page, "Heroes move")

    press(page, "Type the dice")
    roll(card(page, "Red"), page, "33")
    move_on(page, "Close combat")
    roll(
        card(page, "Red"), page, "11" + "1" + "66" + "1" + "2"
    )  # Fear; a miss; a hit and wound; no save; down
    expect(card(page, "Red").get_by_role("button", name="Hero down", pressed=True)).to_be_visible()
    assert not barriers(page)
    move_on(page, "The horde moves")
    expect(page.locator("g.model.hero.down")).to_have_count(1)
    move_on(page, "Close combat")
    roll(card(page, "Then: Infection"), page, "1")
    move_on(page, "Heroes move")

    move_on(page, "Players' zombies move")
    page.locator("g.model[data-id=H1]").click()
    press(page, "Move")
    tap_table(page, 25, 22.5)
    press(page.locator(".row", has_text="Fights"), "<b>Blue</b>")
    expect(page.locator("polyline.fight")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("button.advance")).to_be_enabled()
    page.keyboard.press("Space")
    expect(page.locator("div.turn")).to_contain_text("The horde charges")
    roll(card(page, "Blue"), page, "11")
    move_on(page, "The horde moves")
    move_on(page, "Close combat")
    press(card(page, "Red"), "Hero dead")
    page.locator("button.advance").dblclick()
    for screen in page, tv:
        expect(screen.locator(".ending h2")).to_have_text("Red")
    expect(tv.locator(".story")).to_contain_text("Red kills <b>Blue</b>.")


def test_the_terrain_editor(start, visit, barriers):
    server = start("serve")
    page = whole_game(visit(server))
    pieces = page.locator("main g.piece")

    def outline(index):
        return [
            [round(value) for value in corner]
            for corner in server.state()["layout"]["pieces"][index]["polygon"]
        ]

    press(page, "Terrain", exact=False)
    expect(page.locator(".step .kinds")).to_contain_text("blocks sight, blocks movement, hard cover")
    drag(page, (10, 10), (18, 14))
    tap_table(page, 12, 16)
    expect(page.locator("g.piece.chosen")).to_be_visible()
    drag(page, (13, 14), (23, 14))
    eventually(lambda: outline(0) == [[20, 10], [28, 14], [26, 18], [18, 14]])
    drag(page, (26, 18), (30, 18))
    eventually(lambda: outline(0)[2] == [30, 18])
    assert not barriers(page)

    press(page, "Outline")
    press(page, "wood", exact=False)
    for corner in (10, 30), (16, 36), (16, 30), (10, 36), (10, 30):
        tap_table(page, *corner)
    expect(page.locator("main g.piece.wood")).to_have_count(1)
    assert len(outline(1)) > 4
    press(page, "Delete")
    expect(pieces).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(pieces).to_have_count(2)


def test_a_phone_in_polish_follows_its_hero_and_says_when_it_is_stale(start, visit, barriers):
    server = start("serve")
    server.do("enlist", player={"name": "Żaneta", "profile": {"missile": "bow"}})
    server.do("add_zombie", at={"x": 24, "y": 36, "facing": 180})
    phone = visit(server, "phone", (390, 844), locale="pl-PL", has_touch=True)
    phone.get_by_role("button", name="Żaneta").tap()
    expect(card(phone, "Cele")).to_contain_text('7,2", trafia na 4+')

    phone.context.set_offline(True)
    expect(phone.locator(".stale")).to_be_visible()
    server.infect("H1", 2)
    phone.context.set_offline(False)
    expect(phone.locator("main")).to_contain_text("2 znaczniki Zakażenia")
    expect(phone.locator(".stale")).to_be_hidden()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert not barriers(phone)


def test_a_second_tab_that_has_fallen_behind_skips_no_phase(start, visit):
    server = start("serve")
    server.do("enlist", player={})
    server.do("deploy_horde", count=2)
    first, second = visit(server), visit(server)
    expect(second.locator("button.advance")).to_contain_text("Begin the game")
    second.route("**/api/pulse*", lambda route: route.abort())
    expect(second.locator(".stale")).to_be_visible()
    move_on(first, "Heroes move")
    second.locator("button.advance").click()
    expect(second.locator("div.turn")).to_contain_text("Heroes move")
    assert server.state()["phase"] == "heroes_move"


def test_every_dialog_opens_and_is_accessible_on_a_small_screen(start, visit, barriers):
    server = start("serve")
    server.do("enlist", player={})
    server.do("deploy_horde", count=2)
    page = visit(server, size=(390, 844))
    for opener in (
        ["How many zombies?"],
        ["Clock"],
        ["House rules"],
        ["TV and phones"],
        ["Menu", "Games"],
        ["Menu", "The whole story"],
    ):
        for name in opener:
            press(page, name)
        expect(page.get_by_role("dialog", name=opener[-1])).to_be_visible()
        assert not barriers(page)
        page.keyboard.press("Escape")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_model_is_moved_by_keyboard_by_touch_and_by_dragging(start, visit):
    server = start("serve")
    server.do("enlist", player={})
    page = visit(server, has_touch=True)

    def hero_is_at(x, y):
        eventually(lambda: [(round(m["x"]), round(m["y"])) for m in server.state()["models"]] == [(x, y)])
        expect(page.locator("g.model > g").first).to_have_attribute(
            "transform", re.compile(rf"translate\({x}\.|\({x - 1}\.9")
        )

    page.get_by_role("button", name="Scores").press("Enter")
    page.locator(".scores").get_by_role("button", name="H1").press("Enter")
    page.keyboard.press("ArrowRight")
    hero_is_at(25, 28)
    page.get_by_role("button", name="Move", exact=True).tap()
    page.touchscreen.tap(*on_screen(page, 10, 10))
    hero_is_at(10, 10)
    press(page, "Turn the view")
    drag(page, (10, 10), (30, 12))
    hero_is_at(30, 12)
