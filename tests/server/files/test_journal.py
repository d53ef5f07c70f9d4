import sqlite3
from contextlib import closing

import pytest

from rules.game.history import History
from server.errors import Problem
from server.files.journal import Journal
from server.files.shelf import Shelf
from server.live.companion import Companion
from server.live.host import Host
from tests.match import duel
from tests.running import running


def saved(path, match):
    with closing(Journal(path, create=True)) as journal:
        journal.append(0, match.entries)
    return path


def altered(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_killed_server_loses_nothing_and_offers_the_same_frozen_orders(tmp_path):
    with running("serve", "--data", tmp_path) as server:
        server.do("enlist", player={"name": "Łucja"})
        server.do("deploy_horde", count=12)
        for _ in range(2):
            server.do("advance")
        before = server.state()
        server.process.kill()
    with running("serve", "--data", tmp_path) as server:
        after = server.state()
    assert before["frozen"]
    assert after["resumed"]
    for part in "game", "revision", "phase", "models", "orders", "clock":
        assert after[part] == before[part]


def another_programs_database(path):
    path.unlink()
    altered(path, "CREATE TABLE recipes (name TEXT)")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"x":24.0', b'"x":25.0')), "damaged"),
        (lambda path: altered(path, "DELETE FROM entries WHERE number = 2"), "damaged"),
        (lambda path: altered(path, "DROP TABLE entries"), "damaged"),
        (lambda path: path.write_text("shopping list\n" * 20), "not a Geheimnisnacht game"),
        (lambda path: altered(path, "PRAGMA application_id = 7"), "damaged"),
        (another_programs_database, "not a Geheimnisnacht game"),
        (lambda path: altered(path, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_bad_journal_is_refused_with_its_cause_and_left_untouched(tmp_path, harm, cause):
    (tmp_path / "games").mkdir()
    path = saved(tmp_path / "games" / "old.game", duel())
    harm(path)
    before = path.read_bytes()
    with closing(Companion(tmp_path)) as companion:
        assert cause in str(companion.evening.complaint)
        assert not companion.evening.game.fighters
    assert path.read_bytes() == before


def test_a_full_disk_is_reported_and_nothing_pretends_to_have_happened(page, companion):
    page.begin()
    database = companion.evening.host._journal._database
    database.execute("PRAGMA max_page_count = 1")
    answers = (page.do("adjust", id="H1", counter="tokens", by=1) for _ in range(98))
    refused = next(answer for answer in answers if answer.status_code != 200)
    state = page.state()
    assert (refused.status_code, "disk is full" in state["fault"]) == (507, True)
    assert History(companion.evening.host.entries()).game == companion.evening.game
    database.execute("PRAGMA max_page_count = 100000")
    accepted = page.do("adjust", id="H1", counter="tokens", by=1)
    assert (accepted.status_code, page.state()["fault"]) == (200, None)


def test_two_servers_cannot_share_a_folder(tmp_path):
    with closing(Shelf(tmp_path)), pytest.raises(Problem, match="Another Geheimnisnacht is using"):
        Shelf(tmp_path)


@pytest.mark.parametrize(("break_s", "left_s"), [(300, 6900), (7 * 86400, 7200)])
def test_the_clock_runs_through_a_restart_but_not_through_a_long_break(tmp_path, break_s, left_s):
    with closing(Host("g", Journal(saved(tmp_path / "g", duel().advance())), lambda: break_s)) as host:
        assert host.snapshot.game.clock.left_at(break_s) == left_s
