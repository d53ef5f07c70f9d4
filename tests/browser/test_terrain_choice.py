from playwright.sync_api import expect

from rules.game.layout import Kind
from tests.browser.hands import press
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
