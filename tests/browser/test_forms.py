"""What is typed is kept, counts once, and is refused in the page's own words."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.evenings import eight_fights
from tests.browser.hands import after_latency, card, drag, move_on, press, tap_table, whole_game
from tests.running import eventually


@pytest.fixture
def server(start):
    return start("serve")


def test_a_double_tap_on_save_saves_once_and_reaches_nothing_beneath(server, visit):
    page = after_latency(whole_game(visit(server)), 100)
    press(page, "Players", exact=False)
    press(page, "Add a player")
    page.get_by_role("button", name="Save").dblclick(delay=150)
    expect(page.locator("ul.card li")).to_have_count(1)
    expect(page.get_by_role("heading", name="Enter the players")).to_be_visible()
    expect(page.locator(".toast")).to_be_empty()
    assert len(server.state()["players"]) == 1


def test_a_weapon_that_is_chosen_before_the_new_profile_is_drawn_is_kept(server, visit):
    page = whole_game(visit(server))
    press(page, "Players", exact=False)
    press(page, "Add a player")
    page.get_by_label("Name").fill("Olo")
    # No frame is drawn between the two choices.
    page.evaluate("() => { window.due = []; window.nextFrame = requestAnimationFrame; }")
    page.evaluate("() => { window.requestAnimationFrame = (draw) => due.push(draw); }")
    page.get_by_role("combobox", name="Profile").select_option(index=1)
    page.get_by_label("Missile weapon").select_option(label="bow")
    page.evaluate("window.requestAnimationFrame = nextFrame; due.forEach((draw) => draw())")
    press(page, "Save")
    profile = eventually(lambda: server.state()["players"])[0]["player"]["profile"]
    assert (bool(profile["name"]), profile["missile"]) == (True, "bow")


def test_a_pieces_name_and_height_outlive_the_next_click_and_quick_arrows_add_up(server, visit):
    page = after_latency(whole_game(visit(server)), 100)
    press(page, "Terrain", exact=False)
    expect(page.locator(".step .kinds button").first).to_be_visible()
    drag(page, (10, 10), (16, 10))
    tap_table(page, 13, 14)
    page.get_by_label("Name of the piece").fill("inn")
    page.get_by_label("Height, inches").fill("2")
    page.get_by_label("blocks sight").click()
    page.evaluate("document.activeElement.blur()")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    piece = eventually(
        lambda: round((p := server.state()["layout"]["pieces"][0])["polygon"][0][0]) == 12 and p
    )
    assert (piece["name"], piece["height"], piece["blocks_sight"]) == ("inn", 2, False)


def test_an_open_form_keeps_what_another_tab_has_saved(server, visit):
    server.do("enlist", player={})
    page = visit(server)
    press(page, "House rules")
    server.do("change_rules", house_rules={"hearing": 12})
    page.get_by_label("Heroes test Fear").uncheck()
    press(page, "Save")
    rules = eventually(lambda: not (rules := server.state()["house_rules"])["fear"] and rules)
    assert rules["hearing"] == 12


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("en", "“Minutes to play” should be above 0, not -5."),
        ("pl", re.compile(r"^Pole „Minut.*” powinno być większe niż 0, a jest -5\.$")),
    ],
)
def test_a_bad_value_is_named_as_the_page_names_it_and_beside_it(server, visit, language, message):
    page = visit(server, f"?lang={language}")
    page.locator("button.clock").click()
    page.locator("dialog input.number").fill("-5")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .faulty + .fault")).to_have_text(message)
    expect(page.locator(".toast")).to_be_empty()


def test_an_end_that_has_just_passed_is_refused(server, visit):
    page = visit(server)
    page.locator("button.clock").click()
    page.get_by_label("Or end at").fill(f"{datetime.now() - timedelta(minutes=2):%H:%M}")
    page.locator("dialog form").last.get_by_role("button").click()
    expect(page.locator("dialog .fault")).to_contain_text("That time has passed")
    assert server.state()["clock"]["left_s"] == 7200


def test_the_large_button_takes_a_horde_that_was_just_typed(server, visit):
    server.do("enlist", player={})
    page = visit(server)
    page.get_by_label("Zombies", exact=True).fill("7")
    press(page, "Scores")
    press(page, "Now")
    move_on(page, "Heroes move")
    assert len(server.state()["models"]) == 8


def test_a_reload_stays_at_its_step_and_the_menu_opens_a_step_from_any_tab(server, visit):
    server.do("enlist", player={})
    page = visit(server)
    press(page, "Terrain", exact=False)
    page.reload()
    expect(page.get_by_role("heading", name="Trace the terrain")).to_be_visible()
    press(page, "Horde")
    press(page, "Menu")
    press(page.get_by_role("dialog"), "Players")
    expect(page.get_by_role("heading", name="Enter the players")).to_be_visible()


def test_a_double_tap_on_the_table_adds_one_zombie(server, visit):
    page = visit(server)
    server.do("enlist", player={})
    press(page, "Horde")
    press(page, "Add zombies by tapping")
    for spot in (5, 40), (5, 40), (40, 40):
        tap_table(page, *spot)
    eventually(lambda: server.state()["models"][-1]["x"] > 39)
    assert len(server.state()["models"]) == 3


def test_a_dice_pad_closes_when_another_tab_moves_on(server, visit):
    eight_fights(server)
    server.infect("H1")
    server.do("advance")
    page = visit(server)
    press(page, "Type the dice")
    press(card(page, "Bartłomiej"), "Roll")
    expect(page.get_by_role("dialog")).to_be_visible()
    server.do("advance")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_no_button_moves_when_one_is_pressed(server, visit):
    eight_fights(server)
    page = visit(server)
    places = "(buttons) => buttons.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x, y])"
    for phase in "Heroes move", "Shooting", "Close combat":
        move_on(page, phase)
    buttons = page.locator(".line button:not(.name)")
    for hero, label in (
        ("Iza", "Token"),
        ("Iza", "Wound"),
        ("Kasia", "Zombie down"),
        ("Małgorzata", "Zombie dead"),
    ):
        button = card(page, hero).get_by_role("button", name=label).first
        button.click(trial=True)  # while a click waits for its button, Playwright scrolls the list about
        before = buttons.evaluate_all(places)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        assert buttons.evaluate_all(places) == before


def test_after_a_new_game_a_phone_shows_its_own_player_or_asks(server, visit):
    server.do("enlist", player={"name": "Iza"})
    phone = visit(server, "phone", (390, 844))
    press(phone, "Iza (H1)")
    server.ask("games", {})
    server.do("enlist", player={"name": "Olo"})
    expect(card(phone, "Which hero is yours?")).to_contain_text("Olo")
    server.do("enlist", player={"name": "Iza"})
    expect(card(phone, "Iza (H2)")).to_be_visible()


def test_a_piece_that_another_tab_deletes_takes_no_other_pieces_choice_with_it(server, visit):
    for number, name in enumerate(["inn", "barn", "well"]):
        outline = [[5 * number, 2], [5 * number + 3, 2], [5 * number + 3, 5]]
        piece = {"name": name, "kind": "building", "blocks_sight": True, "blocks_movement": True}
        server.do("add_piece", piece={**piece, "polygon": outline})
    page = visit(server)
    press(page, "Terrain", exact=False)
    press(page, "barn")
    page.get_by_label("Height, inches").fill("-2")
    page.locator("button.advance").click()
    expect(page.locator(".fault")).to_contain_text("Height, inches")
    server.do("remove_piece", number=0)
    expect(page.locator("main g.piece")).to_have_count(2)
    expect(page.get_by_label("Name of the piece")).to_have_value("barn")


def test_going_back_to_the_usual_zombie_saves_what_else_was_typed(server, visit):
    server.do("enlist", player={})
    server.do("change_rules", zombie={"toughness": 5})
    page = visit(server)
    press(page, "House rules")
    page.get_by_label("Hearing, inches").fill("6")
    press(page, "Back to the usual zombie")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert (server.state()["house_rules"]["hearing"], server.state()["zombie"]["toughness"]) == (6, 3)
