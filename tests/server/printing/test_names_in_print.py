"""Names in any script, as the cards and the story print them."""

import unicodedata

import pypdfium2
import pytest


def printed(page, document):
    address = "/api/players.pdf" if document == "cards" else f"/api/games/{page.state()['game']}/story.pdf"
    pages = pypdfium2.PdfDocument(page.get(address).data)
    return " ".join(" ".join(each.get_textpage().get_text_bounded().split()) for each in pages)


@pytest.mark.parametrize("document", ["cards", "story"])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (unicodedata.normalize("NFD", "Gęślarz Żuk"), "Gęślarz Żuk"),
        ("Жанна", "Жанна"),
        ("李明", "LiMing"),
        ("Ola \N{ZOMBIE}", "Ola :zombie:"),
        ("Ma\N{ZERO WIDTH SPACE}x\N{COMBINING OGONEK}im", "Maxim"),
    ],
)
def test_a_name_is_printed_in_letters_that_the_font_has(page, document, typed, expected):
    page.do("enlist", player={"name": typed, "profile": {"name": f"{typed} II"}})
    text = printed(page, document)
    assert f"{expected} II" in text
    assert text.count(expected) >= 2


def test_a_name_that_the_italics_lack_is_printed_upright(page):
    page.do("enlist", player={"name": "Жанна"})
    page.do("enlist", player={"name": "Olek"})
    page.do("enlist", player={"name": "Iga"})
    page.do("deploy_horde", count=2)
    page.do("advance")
    page.do("slay", id="H1", by="Z1")
    page.do("slay", id="H2", by="H1")
    assert "Fell to Жанна (zombie)" in printed(page, "story")


def test_the_story_tells_namesakes_apart(page):
    for _ in range(2):
        page.do("enlist", player={"name": "Ala"})
    text = printed(page, "story")
    assert all(name in text for name in ("Ala (H1)", "Ala (H2)", "ALA (H1)", "ALA (H2)"))
