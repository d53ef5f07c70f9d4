from playwright.sync_api import expect

from tests.browser.hands import card, press, whole_game
from tests.drawn_sheets import as_jpeg, drawn_sheets
from tests.drawn_table import drawn_table


def test_a_new_user_is_led_to_rehearse_before_cutting(start, visit, barriers):
    page = whole_game(visit(start("serve")))
    rehearsal = card(page, "Rehearse before you cut")

    def photograph(picture):
        file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": as_jpeg(picture)}
        page.locator(".photo input[type=file]").first.set_input_files(file)

    expect(page.get_by_text("Do not cut it yet")).to_be_visible()
    page.locator("button.advance").click()
    expect(page.get_by_role("heading", name="Choose the camera")).to_be_visible()
    expect(rehearsal).to_be_hidden()
    press(page, "Photos by hand")
    expect(rehearsal).to_contain_text("Lay the uncut sheets")
    photograph(drawn_sheets(px_per_mm=1.15))
    expect(rehearsal).to_contain_text("farther from the table")
    photograph(drawn_sheets())
    expect(rehearsal).to_contain_text("This will work")
    expect(page.locator("g.tried text")).to_have_text(["20/20", "20/20"])
    expect(page.get_by_text("Still not read as it should be?")).to_be_visible()
    assert not barriers(page)
    photograph(drawn_table())
    expect(card(page, "Camera check")).to_be_visible()
    expect(rehearsal).to_be_hidden()
