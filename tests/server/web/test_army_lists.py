"""Army lists with odd rows, odd words and odd encodings, added as the page adds them."""

import unicodedata

import pytest

HEADER = "Name,M,WS,BS,S,T,W,I,A,Ld"
STATS = "4,3,3,3,3,1,3,1,7"


def add(page, *rows, encoding="utf-8"):
    return page.post("/api/profiles?name=list.csv", data="\n".join(rows).encode(encoding)).json


def own(page):
    return {each["name"]: each for each in page.get("/api/choices").json["profiles"] if not each["army"]}


@pytest.mark.parametrize("columns", ["Troop Type", "Troop Type,Special Rules", "Typ,Zasady specjalne"])
def test_only_infantry_is_infantry(page, columns):
    others = ["Light Cavalry", "Heavy chariots", "Behemoth", "Monstrous Creature", "War Beasts", "Swarm"]
    others += ["War machine", "Cavalry (Character)", "MI", "Ciężka kawaleria", "Potworna piechota", "Rydwan"]
    on_foot = ["Regular Infantry", "Heavy infantry", "Piechota", "Monster hunter", "Hates cavalry"]
    answer = add(page, f"{HEADER},{columns}", *(f"{kind},{STATS},{kind}" for kind in others + on_foot))
    assert [name for name, profile in own(page).items() if profile["infantry"]] == on_foot
    assert answer["left_out"] == ["Monster hunter", "Hates cavalry"]


def test_a_rule_about_magic_is_no_magic(page):
    mundane = ["Immune to spells", "Hates wizards", "Wizard hunter", "No magic items", "Spell resistance"]
    mundane += ["Magic immunity", "Mark of the outlaw", "Odporność na magię", "Magiczne ataki"]
    magical = ["Magic sword", "Level 2 Wizard", "Master Rune of Flight", "Mark of Nurgle", "Magiczny miecz"]
    answer = add(page, f"{HEADER},Rules", *(f"{rule},{STATS},{rule}" for rule in mundane + magical))
    assert [name for name, profile in own(page).items() if profile["magic"]] == magical
    assert answer["left_out"] == mundane


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_word_that_the_form_offers_is_read(page, language):
    offered = page.get(f"/api/choices?lang={language}").json
    fields = {"weapons": "weapon", "missiles": "missile", "armours": "armour", "rules": "rules"}
    words = [(field, word, label) for kind, field in fields.items() for word, label in offered[kind].items()]
    add(page, f"{HEADER},Kit", *(f"{word},{STATS},{label}" for _, word, label in words))
    read = own(page)
    for field, word, label in words:
        assert read[word][field] in (word, [word]), label


def test_polish_kit_may_be_plural_joined_or_without_accents(page):
    header = "Nazwa;Sz;WW;US;S;Wt;Żw;I;A;CP;Broń;Zbroja;Zasady"
    row = "Flisak;4;3;3;3;3;1;3;1;7;wlocznie i tarcze;ciezka zbroja;Rzut ochronny 5+, łuskowata skóra (6+)"
    assert add(page, unicodedata.normalize("NFD", header), row)["left_out"] == []
    kit = [own(page)["Flisak"][field] for field in ("weapon", "shield", "armour", "ward", "scaly_skin")]
    assert kit == ["spear", True, "heavy armour", 5, 6]


def test_an_odd_row_is_listed_with_its_cause_and_the_others_are_read(page):
    answer = add(
        page,
        HEADER,
        "Mule,6,2,-,3,-,1,2,1,5",
        f"Drover,{STATS}",
        "Bear,6,4,0,5,5,3,2,2(3),6",
        f"drover,{STATS}",
    )
    assert (answer["count"], list(own(page))) == (1, ["Drover"])
    assert answer["refused"] == [
        'in row 2 (Mule), T should be at least 1, not "-"',
        'in row 4 (Bear), A should be a whole number, not "2(3)"',
        "in row 5 (drover), the name is used twice, so remove or rename one",
    ]


def test_a_list_with_no_sound_row_is_refused(page):
    assert "in row 2 (Mule), T should" in add(page, HEADER, "Mule,6,2,-,3,-,1,2,1,5")["error"]


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ("Unit,Name", ["Pikes,Captain", "Bows,Captain", "Bows,Archer"]),
        ("Unit,Model", ["Captain,Pikes", "Captain,Bows", "Archer,Bows"]),
    ],
)
def test_a_second_column_of_names_tells_namesakes_apart(page, columns, names):
    add(page, HEADER.replace("Name", columns), *(f"{name},{STATS}" for name in names))
    add(page, HEADER, f"Drover,{STATS}")
    assert list(own(page)) == ["Captain (Pikes)", "Captain (Bows)", "Archer", "Drover"]


def test_a_list_builders_text_is_told_from_a_table_with_no_header(page):
    text = ["My host [90 pts]", "10 Pikemen, a, b, c, d, e, f, g, h, i, j", "[Pikeman] M(4) WS(3) BS(3) S(3)"]
    assert "it is not a spreadsheet" in add(page, *text)["error"]
    assert "it has no header" in add(page, f"Drover,{STATS}")["error"]


@pytest.mark.parametrize("encoding", ["cp1250", "cp852", "mac_latin2"])
def test_names_that_were_not_in_unicode_are_shown_as_read(page, encoding):
    answer = add(page, HEADER, f"Drover,{STATS}", f"Żółw błotny,{STATS}", encoding=encoding)
    assert answer["count"] == 2
    assert answer["doubtful_names"] == list(own(page))[1:]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_in_unicode_are_in_no_doubt(page, encoding):
    assert add(page, HEADER, f"Żółw błotny,{STATS}", encoding=encoding)["doubtful_names"] == []


def test_saving_a_garbled_list_as_unicode_and_adding_it_again_replaces_its_rows(page):
    add(page, HEADER, f"Łuk,{STATS}")
    add(page, HEADER, f"Żółw,{STATS}", encoding="mac_latin2")
    assert add(page, HEADER, f"Żółw,{STATS}", f"Żuk,{STATS}")["left_out"] == []
    assert list(own(page)) == ["Łuk", "Żółw", "Żuk"]


def test_spaces_and_digits_pasted_from_a_web_page_are_ordinary_ones(page):
    add(page, HEADER, f"Old\N{NO-BREAK SPACE}guard,\N{FULLWIDTH DIGIT FIVE}{STATS[1:]}")
    assert {name: profile["move"] for name, profile in own(page).items()} == {"Old guard": 5}


def test_a_slip_in_the_stored_table_hides_only_its_own_row(page, companion):
    rows = [HEADER, f"Drover,{STATS}", "Mule,6,2,-,3,-,1,2,1,5"]
    companion.evening.shelf.profiles_path.write_text("\n".join(rows), "utf-8")
    assert list(own(page)) == ["Drover"]
    assert "in row 3 (Mule)" in page.get("/api/choices").json["profiles_fault"]
