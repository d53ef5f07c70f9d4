from playwright.sync_api import expect

from tests.browser.hands import card, drag, move_on, press, whole_game
from tests.running import SAMPLES, eventually


def test_the_first_run_on_a_recorded_video_and_two_taps_to_the_next_game(start, visit, barriers):
    server = start("serve")
    page = whole_game(visit(server))

    def go_on(heading):
        assert not barriers(page)
        page.locator("button.advance").click()
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="Get the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    go_on("Choose the camera")
    page.locator("input[type=file]").set_input_files(SAMPLES / "clip.mp4")
    press(page, "Pause")
    expect(card(page, "Camera check")).to_contain_text("There is nothing to fix.")
    go_on("Find the table")

    x, y = server.state()["camera"]["corners"][0]
    press(page, "Set the corners by hand")
    drag(page, (x, -y), (x + 20, -y))
    press(page, "Use these corners")
    eventually(lambda: abs(server.state()["camera"]["corners"][0][0] - x - 20) < 3)
    press(page, "Look for the cards")
    eventually(lambda: abs(server.state()["camera"]["corners"][0][0] - x) < 1)

    go_on("Trace the terrain")
    press(page, "Rectangle")
    drag(page, (20, 20), (26, 22))
    drag(page, (22, 22), (22, 25))
    expect(page.locator("main g.piece")).to_have_count(1)
    go_on("Enter the players")
    press(page, "H2 · no name yet")
    page.get_by_label("Name", exact=True).fill("Red")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    go_on("Deploy")
    move_on(page, "Heroes move")
    expect(card(page, "Red")).to_be_visible()
    assert page.locator("g.order").count() > 20

    press(page, "Menu")
    press(page, "End the game")
    move_on(page, "Set-up")
    move_on(page, "Heroes move")
    expect(page.locator("main g.piece")).to_have_count(1)
    assert [seat["marker"] for seat in server.state()["players"] if seat["name"] == "Red"] == ["H2"]
