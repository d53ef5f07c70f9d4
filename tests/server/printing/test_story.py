"""The story of the night, as it is downloaded."""

from pathlib import Path

import numpy as np
import pypdfium2 as pdfium

from server.printing.sheet import LEFT, RIGHT

POINTS_PER_MM = 72 / 25.4


def story(page, name=None, language="en"):
    answer = page.get(f"/api/games/{name or page.state()['game']}/story.pdf?lang={language}")
    assert answer.mimetype == "application/pdf"
    return pdfium.PdfDocument(answer.data)


def texts(document):
    return [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in document]


def test_an_empty_game_has_one_page(page):
    [results] = texts(story(page))
    assert "Night has not yet fallen." in results


def test_a_game_in_progress_has_no_winner_yet(page):
    page.begin()
    results, own = texts(story(page))
    assert "The night is not over yet" in results
    assert "ZAŻÓŁĆ" in own
    assert "The winner" not in results + own


def test_a_game_of_the_first_release_has_a_page_for_each_player(page):
    stored = Path(__file__).parents[2] / "stored/format-1-game.json"
    listed = page.post("/api/games/import", data=stored.read_bytes()).json
    assert len(story(page, listed["name"], "pl")) == 1 + len(listed["players"].split(", "))


def test_a_crowded_night_stays_inside_the_frame_and_spares_the_ink(page):
    page.do("resize", width=22, depth=15)
    for number in range(16):
        page.do("enlist", player={"name": f"{'W' * 38}{number:02}"})
    page.do("deploy_horde", count=33)
    page.do("advance")
    for number in range(1, 32):
        page.do("slay", id=f"Z{number}", by="H2")
    page.do("slay", id="H2", by="Z33")
    page.do("end_game")
    document = story(page)
    assert len(document) == 17
    for words in "The winner · 31 kills", "Fell to Z33 in round 1", "no room for a stone: 1":
        assert words in texts(document)[1]
    for sheet in document[0], document[1]:
        ink = 1 - np.asarray(sheet.render().to_pil().convert("L")) / 255
        assert ink.mean() < 0.12
        words = sheet.get_textpage()
        for left, _, right, _ in map(words.get_rect, range(words.count_rects())):
            assert LEFT + 3 < left / POINTS_PER_MM < right / POINTS_PER_MM < RIGHT - 3
