from urllib.request import urlopen

import cv2
from playwright.sync_api import expect

from rules.game.layout import Kind
from tests.browser.hands import after_latency, drag, press, tap_table, whole_game
from tests.evening import Room
from tests.match import piece


def test_the_chosen_piece_stays_chosen_when_an_undo_brings_another_back(start, visit):
    server = start("serve")
    for each in piece(Kind.WOOD, 1, 1, 5, 5), piece(Kind.POND, 9, 9, 12, 12):
        server.do("add_piece", piece=each.model_dump(mode="json"))
    server.do("remove_piece", number=0)
    page = visit(server)
    press(page, "Terrain", exact=False)
    press(page, "pond")
    page.keyboard.press("Control+z")
    expect(page.locator("main g.piece")).to_have_count(2)
    expect(page.get_by_label("Name of the piece")).to_have_value("pond", timeout=2000)


def send_a_photo(server, room):
    photo = cv2.imencode(".jpg", room.frame().picture)[1].tobytes()
    urlopen(f"{server.url}api/photo?name=table.jpg", photo).close()


def test_the_camera_is_out_of_the_way_of_somebody_who_draws_by_hand(start, visit):
    server = start("serve")
    page = whole_game(visit(server))
    send_a_photo(server, Room(figures=()))
    press(page, "This is the bare mat")
    press(page, "Another bare mat")
    expect(page.get_by_role("dialog")).to_contain_text("only the cards", timeout=3000)
    press(page, "Cancel")
    with after_latency(page, 400).expect_request("**/terrain/trace*"):
        pass
    with page.expect_response("**/terrain/trace*"):
        press(page, "Players", exact=False)
    page.wait_for_timeout(600)
    expect(page.get_by_role("heading", name="Enter the players")).to_be_visible(timeout=1000)
    press(after_latency(page, 0), "Terrain", exact=False)
    drag(page, (20, 20), (26, 20))
    expect(page.locator("main circle.spot")).to_have_count(2, timeout=3000)
    page.keyboard.press("Escape")
    expect(page.locator("main circle.spot")).to_have_count(0, timeout=3000)
    drag(page, (20, 22), (26, 22))
    tap_table(page, 22, 25)
    expect(page.locator("section.tracing")).to_contain_text("fits these outlines: middle building")


def test_terrain_traces_itself_from_photos_and_one_tap_corrects_the_newest_piece(start, visit, barriers):
    server, room = start("serve"), Room(figures=())
    page = whole_game(visit(server))
    room.take_away("pond")
    send_a_photo(server, room)
    press(page, "This is the bare mat")
    expect(page.get_by_role("button", name="Trace it all again")).to_be_visible()
    room.push("pond")
    send_a_photo(server, room)
    expect(page.locator("main g.piece.chosen")).to_have_text(["south-east pond"])
    press(page, "hill")
    expect(page.locator("main g.piece")).to_have_text(["south-east hill"])
    assert not barriers(page)
    tap_table(page, 28.3, 40.8)
    expect(page.locator("main g.piece")).to_have_count(2)
    press(page, "Delete")
    expect(page.locator("main g.piece")).to_have_text(["south-east hill"])
