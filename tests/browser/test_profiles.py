from playwright.sync_api import expect

from server.graveyard import graveyard
from tests.browser.hands import press, whole_game

LIST = "Unit,M,WS,BS,S,T,W,I,A,Ld,Equipment\nKossar,4,3,3,3,3,1,3,1,7,Halbred; Stubborn"


def test_more_profiles_are_confirmed_with_what_was_left_out(start, visit):
    page = whole_game(visit(start("serve")))
    page.get_by_role("button", name="Players").click()
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": LIST.encode()}
    page.get_by_label("More profiles").set_input_files(file)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("1 profile was added.")
    expect(dialog.get_by_role("listitem")).to_have_text(["Halbred (did you mean halberd?)", "Stubborn"])
    press(dialog, "Close")
    press(page, "Add a player")
    page.get_by_role("combobox", name="Profile").select_option(label="Kossar")


def test_armies_and_terrain_are_shown_in_polish_and_stored_in_english(start, visit):
    server = start("serve")
    server.do("lay_out", layout=graveyard().model_dump(mode="json"))
    page = visit(server, locale="pl-PL")
    page.get_by_role("button", name="Gracze").click()
    press(page, "Dodaj gracza")
    page.get_by_label("Imię", exact=True).fill("Żaneta")
    page.get_by_role("combobox", name="Profil").select_option(label="Imperium: Halberdier")
    press(page, "Zapisz")
    expect(page.locator("ul.card")).to_contain_text("Imperium Halberdier")
    assert server.state()["players"][0]["player"]["profile"]["army"] == "Empire"
    page.get_by_role("button", name="Teren").click()
    expect(page.locator("g.piece").first).to_have_text("kaplica")
    press(page, "kaplica")
    expect(page.get_by_label("Nazwa", exact=True)).to_be_visible()


def test_a_profile_is_found_in_either_language_and_chosen_by_keyboard(start, visit, barriers):
    server = start("serve")
    page = whole_game(visit(server))
    page.get_by_role("button", name="Players").click()
    press(page, "Add a player")
    search, matches = page.get_by_role("searchbox"), page.locator(".matches button")
    search.fill("LESNE straz")
    expect(matches).to_have_text(
        ["Wood Elves: Glade Guard", "Wood Elves: Eternal Guard", "Wood Elves: Waywatcher"]
    )
    search.fill("dlugobrody")
    search.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("army book of 2014")
    page.get_by_label("Note").fill("Red cloak")
    assert not barriers(page)
    press(page, "Save")
    expect(page.locator("ul.card")).to_contain_text("Dwarfs LongbeardRed cloak")
    press(page, "Menu")
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("link", name="Rules and cards").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_phone_signs_up_by_search_and_keeps_its_note_in_view(start, guest):
    server = start("serve")
    server.ask("seats", {"allowed": True})
    phone = guest(server, locale="pl-PL")
    press(phone, "Nowy bohater")
    phone.get_by_label("Imię").fill("Olo")
    phone.get_by_role("searchbox").fill("dwarfs")
    phone.get_by_role("button", name="Górnik").tap()
    phone.get_by_label("Notatka").fill("Kilof po dziadku")
    press(phone, "Zapisz")
    expect(phone.locator("main")).to_contain_text("Krasnoludy Miner")
    expect(phone.locator("main")).to_contain_text("Kilof po dziadku")
    server.do("deploy_horde", count=2)
    while server.state()["phase"] in ("setup", "heroes_move"):
        server.do("advance")
    expect(phone.locator(".hero-note")).to_have_text("Kilof po dziadku")


def test_enter_takes_the_profile_that_was_meant(start, visit):
    page = whole_game(visit(start("serve")))
    page.get_by_role("button", name="Players").click()
    press(page, "Add a player")
    search = page.get_by_role("searchbox")
    chosen = page.get_by_role("combobox", name="Profile").locator("option:checked")
    for query, meant in {
        "swordmaster": "High Elves: Sword Master",
        "dwarf": "Dwarfs: Warrior",
        "long beards": "Dwarfs: Longbeard",
        "krasnolud": "Dwarfs: Warrior",
        "chaos dwarves": "Chaos Dwarfs: Infernal Guard",
        "high elf spearmen": "High Elves: Spearman",
        "men at arms": "Bretonnia: Man-at-arms",
        "orcs and goblins": "Orcs & Goblins: Orc Boy",
        "goblins": "Orcs & Goblins: Goblin",
        "slayer": "Dwarfs: Troll Slayer",
    }.items():
        search.fill(query)
        expect(page.locator(".matches button").first).to_have_text(meant)
    search.press("Enter")
    expect(chosen).to_have_text("Dwarfs: Troll Slayer")
    search.fill("kossar")
    expect(page.get_by_role("dialog")).to_contain_text("the profile is still Dwarfs: Troll Slayer")


def test_odd_rows_and_doubtful_names_are_shown(start, visit):
    page = whole_game(visit(start("serve")))
    page.get_by_role("button", name="Players").click()
    text = "Name,M,WS,BS,S,T,W,I,A,Ld\nŻółw,4,3,3,3,3,1,3,1,7\nBear,6,4,0,5,5,3,2,D6,6"
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    page.get_by_label("More profiles").set_input_files(file)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("CSV UTF-8")
    expect(dialog.get_by_role("listitem")).to_have_text(
        ['in row 3 (Bear), A should be a whole number, not "D6"', "Żółw"]
    )
