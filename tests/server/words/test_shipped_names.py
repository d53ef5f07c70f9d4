"""The names that we ship are stored in English, and shown in the reader's language."""

import pypdfium2

from server.files.profile_file import SHIPPED, read_profiles
from server.graveyard import graveyard
from server.printing.pdf import kit_pdf
from server.words.language import speaking
from server.words.shipped import terrain_name
from tests.running import eventually


def test_every_shipped_army_has_a_polish_name_and_is_stored_in_english(page):
    choices = page.get("/api/choices?lang=pl").json
    armies = {profile.army for profile in read_profiles(SHIPPED)}
    assert choices["armies"].keys() == armies == {profile["army"] for profile in choices["profiles"]}
    assert [army for army, shown in choices["armies"].items() if shown == army] == []


def test_a_shipped_unit_is_found_in_polish_and_a_typed_name_stays(page):
    page.post(
        "/api/profiles", data="name,M,WS,BS,S,T,W,I,A,Ld\nRoll,4,3,3,3,3,1,3,1,7"
    )  # a button's text too
    choices = page.get("/api/choices").json
    about = zip(choices["profiles"], choices["about_profiles"], strict=True)
    polish = {profile["name"]: each["polish_unit"] for profile, each in about}
    assert (polish["Archer"], polish["Roll"]) == ("Łucznik", "Roll")


def test_the_demos_terrain_has_polish_names_and_a_typed_name_stays(page):
    page.do("lay_out", layout=graveyard().model_dump())
    names = page.get("/api/state?lang=pl").json["terrain_names"]
    assert names.keys() == {piece.name for piece in graveyard().pieces}
    assert [name for name, shown in names.items() if shown == name] == []
    with speaking("pl"):
        assert terrain_name("W") == "W"  # which is also a text that the page translates


def test_a_close_up_names_the_army_in_polish(page):
    page.do("enlist", player={"profile": {"army": "Dwarfs", "name": "Ranger"}})
    assert "Krasnoludy Ranger" in str(page.get("/api/models/H1?lang=pl").json)


def test_orders_name_the_demos_terrain_in_polish(page):
    page.do("lay_out", layout=graveyard().model_dump(mode="json"))
    page.do("add_zombie", at={"x": 36.6, "y": 30.5, "facing": 0})

    def orders():
        return page.get("/api/state?lang=pl").json["orders"]

    [order] = eventually(orders)
    assert "(krypta)" in order["reason"]


def test_the_corner_cards_captions_come_in_polish():
    with speaking("pl"):
        text = pypdfium2.PdfDocument(kit_pdf(0, 0))[1].get_textpage().get_text_range()
    assert "RÓG POŁUDNIOWO-ZACHODNI" in text
    assert "CORNER" not in text
    assert "Lay flush" not in text
