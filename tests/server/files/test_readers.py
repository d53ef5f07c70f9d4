"""Files as people really save them."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.combat.profile import Rule
from rules.combat.weapons import Armour, Missile, Weapon
from rules.game.layout import Layout
from server.errors import Problem
from server.files.calibration_file import read_calibration
from server.files.exports import export_layout, import_game, import_layout
from server.files.profile_file import SHIPPED, all_profiles, parse_profiles, read_profiles, shipped_profiles
from server.files.table_file import read_table
from tests.strategies import fitting, share_of_examples

STORED = Path(__file__).parents[2] / "stored"
TABLE = {
    "terrain": [{"name": "kapliczka żółta", "polygon": [[10, 10], [16, 10], [16, 14]]}],
    "models": [
        {"id": "H1", "side": "hero", "x": 24, "y": 24, "facing": 0},
        {"id": "Z1", "side": "zombie", "x": 24, "y": 40, "facing": 180},
    ],
}
HEADER = "army,name,M,WS,BS,S,T,W,I,A,Ld,base_mm,equipment,special_rules\n"
READERS = {
    "table": (read_table, json.dumps(TABLE, indent=1, ensure_ascii=False)),
    "calibration": (read_calibration, (STORED / "format-1-calibration.json").read_text("utf-8")),
    "layout": (
        lambda path: import_layout(path.read_bytes()),
        (STORED / "format-1-layout.json").read_text("utf-8"),
    ),
    "game": (lambda path: import_game(path.read_bytes()), (STORED / "format-1-game.json").read_text("utf-8")),
    "profiles": (read_profiles, SHIPPED.read_text("utf-8")),
}


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "mój stół.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: re.sub(r'"\w+":|^army.*', lambda key: key[0].upper(), text),
    ],
)
def test_another_editor_makes_no_difference(file, kind, resave):
    read, text = READERS[kind]
    assert read(file(resave(text))) == read(file(text))


@pytest.mark.parametrize("kind", READERS)
def test_any_damage_is_read_or_refused_and_never_a_traceback(file, kind):
    (read, text), refusals = READERS[kind], []
    junk = st.sampled_from(["", "null", "-1", "1e999", '"', "[]", "NaN", "\0", "9" * 20, ";"]) | st.text(
        max_size=3
    )

    @share_of_examples(0.3 if kind in ("game", "profiles") else 1)
    @given(st.integers(0, len(text)), st.integers(0, 6), junk)
    def damage(start, length, junk):
        try:
            read(file(text[:start] + junk + text[start + length :]))
        except Problem as refusal:
            refusals.append(str(refusal))

    damage()
    assert refusals
    assert all(refusal.isprintable() for refusal in refusals)


@given(fitting(Layout), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_layout_comes_back_as_it_was_saved(content, encoding):
    layout = Layout.model_validate(content)
    assert import_layout(export_layout(layout).decode().encode(encoding)) == layout


NAMES = st.text("aZąćęłńóśźżŁŚŻé -,;'\"", min_size=1, max_size=12).map(lambda name: f"N{name}n")


@given(
    st.lists(st.tuples(NAMES, st.sampled_from([3, 3.5, 10]), st.integers(1, 10)), min_size=1, max_size=3),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1250"]),
    st.sampled_from(".,"),
)
def test_any_profiles_are_read_however_a_spreadsheet_saves_them(rows, delimiter, encoding, point):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(["Mój oddział"])  # a few odd letters alone might be sound in two encodings
    writer.writerow(["army", "name", "M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"])
    for number, (name, move, strength) in enumerate(rows):
        writer.writerow([number, name, str(move).replace(".", point), 3, 3, strength, 3, 1, 3, 1, 7])
    profiles = parse_profiles(text.getvalue().encode(encoding))
    assert [(profile.name, profile.move, profile.strength) for profile in profiles] == rows


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"facing": 180', '"facng": 180', r"models\[1\].facng is not a known key"),
        ('"x": 24', '"x": NaN', "it holds NaN"),
        ('"x": 24', '"x": "24"', r'models\[0\].x should be a number, not "24"'),
        ('"Z1"', r'"Z\u001b[2J"', "should be a name in ordinary letters"),
        ('"Z1"', '"H1"', "'H1' is used 2 times"),
        ('"facing": 180', '"facing": 180, "engaged_with": ["H9"]', "'H9', who is not among the models"),
        ('"y": 40', '"y": 40, "charge_dice": [4.5, 2]', "should be a whole number, not 4.5"),
        ('"y": 40', '"y": 40, "charge_dice": [true, 2]', "should be a whole number, not true"),
        ('"y": 40', '"y": 1000', "far off the 48 x 48 table"),
        ('"terrain"', '"version": 2, "terrain"', "newer"),
        ('"x": 24,', '"x": 24', "not valid JSON at line 1"),
        ('"x": 24', '"x": ' + "[" * 50_000, "nested too deeply"),
    ],
)
def test_a_broken_table_file_is_refused_by_name(file, old, new, cause):
    with pytest.raises(Problem, match=f"^Cannot read .*mój stół.json: .*{cause}.*\\.$"):
        read_table(file(json.dumps(TABLE).replace(old, new)))


def test_a_die_may_be_written_with_a_decimal_point(file):
    text = json.dumps(TABLE).replace('"facing": 180', '"facing": 180, "charge_dice": [4.0, 2]')
    assert json.dumps(read_table(file(text)).models[1].charge_dice) == "[4, 2]"


def test_a_table_from_a_polish_spreadsheet():
    text = (
        "Moi bohaterowie;;;\r\n;;;\r\n"
        + HEADER.replace(",", ";")
        + ";;;\r\nKrasnoludy;Łowca żmij;3,5;4;3;3;4;1;2;1;9;25;"
        + '"Great Weapon; Pistol; light armour";Ward (5+), Hatred\r\n'
    )
    [profile] = parse_profiles(text.encode("cp1250"))
    assert (profile.name, profile.move, profile.ward, profile.rules) == ("Łowca żmij", 3.5, 5, (Rule.HATRED,))
    assert (profile.weapon, profile.missile, profile.armour) == (
        Weapon.GREAT_WEAPON,
        Missile.PISTOL,
        Armour.LIGHT,
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("A,B,4,3,3,3,3,1,3,1,7,20,halberd; flail,", "one piece of kit too many"),
        ("A,B,4,x,3,3,3,1,3,1,7,20,,", "in row 2 .B., WS should be a whole number"),
        ("A,B,4,5,3,3,3,3,1,3,1,7,20,shield,Fear", "do not match the header"),
        ("A,B,4,3,3,3,3,1,3,1,7,20,,\na,b,4,3,3,3,3,1,3,1,7,20,,", "twice"),
    ],
)
def test_a_bad_profile_is_refused_by_row(row, cause):
    with pytest.raises(Problem, match=cause):
        parse_profiles((HEADER + row).encode())


def test_a_users_profiles_extend_and_replace_ours(file):
    profiles = all_profiles(
        file(
            HEADER
            + "Empire,Swordsman,4,3,3,3,3,1,4,1,7,20,,\nKislev,Kossar,4,3,3,3,3,1,3,1,7,20,magic sword,"
        )
    )
    by_name = {profile.name: profile for profile in profiles}
    assert len(profiles) == len(shipped_profiles()) + 1
    assert (by_name["Swordsman"].initiative, by_name["Kossar"].magic) == (4, True)
