from server.web import closeup_cache
from server.web.access import ACCESS, MASTER
from server.web.guard import GUESTS_DOOR

PHONE = {GUESTS_DOOR: True}


def test_every_route_is_in_the_table_of_who_may_call_it(page):
    routes, files = page.application.view_functions, page.application.blueprints
    assert {route if route in ACCESS else route.partition(".")[0] for route in routes} == set(ACCESS)
    assert {ACCESS[file] for file in files if file in ACCESS} == {MASTER}


def test_a_route_that_is_not_in_the_table_is_refused_even_to_the_game_master(page):
    page.application.add_url_rule("/api/forgotten", "forgotten", lambda: "secret")
    assert page.get("/api/forgotten").status_code == 403
    assert page.get("/api/none-such").status_code == 404


def test_a_close_up_is_worked_out_once_for_each_change_language_and_kind_of_reader(page, monkeypatch):
    worked_out, closeup = [], closeup_cache.closeup
    monkeypatch.setattr(
        closeup_cache, "closeup", lambda *given, **named: worked_out.append(1) or closeup(*given, **named)
    )

    def read_twice():
        readers = [("en", {}), ("en", PHONE), ("pl", PHONE)] * 2
        return {page.get(f"/api/models/H1?lang={lang}", environ_base=who).data for lang, who in readers}

    page.begin()
    before = read_twice()
    assert len(before) == len(worked_out) == 3
    page.infect("H1", 2)
    assert read_twice().isdisjoint(before)
