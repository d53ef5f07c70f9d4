"""Requests of the right shape with any values in them, and the same with one value spoiled."""

import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.commands import Command
from server.web.exchange import Nothing
from tests.contract import json_routes
from tests.match import duel
from tests.running import SAMPLES, eventually
from tests.strategies import ODD_VALUES, fitting, share_of_examples, with_one_value_changed

BODIES = {
    path: body
    for method, path, body, _ in json_routes()
    if body is not Nothing and not path.endswith("commands")
}
del BODIES["demo"]  # it would put another game in the place of ours
MODELS = "H1", "Z1", "H2", "Z2", "nobody"
EXPORT = json.loads((Path(__file__).parents[2] / "stored/format-1-game.json").read_text("utf-8"))


def as_of_now(page, body):
    """So that it is not refused as out of date."""
    state = page.state()
    return body | {key: state[key] for key in ("game", "decision") if key in body}


def post(page, path, body):
    answer = page.post(f"/api/{path}", data=json.dumps(body))
    assert answer.status_code < 500
    return answer


def show_everything(page):
    state = page.state()
    paths = [f"games/{state['game']}/{part}" for part in ("story", "export", "results")]
    paths += [f"models/{model['id']}" for model in state["models"][:3] if model["id"].isalnum()]
    assert {page.get(f"/api/{path}").status_code for path in paths} == {200}


def test_no_command_is_a_server_error(page, companion):
    opening, statuses = duel().advance().entries, Counter()
    commands = st.one_of([fitting(kind, MODELS) for kind in Command.__subclasses__()])

    @share_of_examples(0.6)
    @given(st.lists(commands, min_size=1, max_size=8), commands.flatmap(with_one_value_changed))
    def send(sound, spoiled):
        companion.evening.open_game(companion.evening.shelf.new_game(opening))
        for command in sound:
            statuses[page.decide("commands", command=command).status_code] += 1
        post(page, "commands", as_of_now(page, {"game": "", "decision": 0, "command": spoiled}))
        show_everything(page)

    send()
    assert statuses.keys() <= {200, 400, 409}
    assert statuses[200] > statuses.total() / 4


@pytest.mark.parametrize("path", BODIES)
def test_no_body_is_a_server_error(page, path):
    page.begin()
    page.post("/api/seats", json={"allowed": True})
    page.get("/api/seat")
    if path in ("calibration", "rings", "playback", "recording"):
        page.post("/api/camera", json={"source": str(SAMPLES / "standard.jpg")})
        eventually(lambda: page.state()["camera"]["health"] == "still")
    reached_the_route = []

    @share_of_examples(0.1)
    @given(st.data())
    def send(data):
        body = as_of_now(page, data.draw(fitting(BODIES[path], MODELS)))
        reached_the_route.append("That cannot be used" not in post(page, path, body).text)
        post(page, path, data.draw(with_one_value_changed(body)))
        assert page.get("/api/state").status_code == 200

    send()
    assert all(reached_the_route)


def test_no_path_query_or_upload_is_a_server_error(page):
    page.begin()
    urls = page.application.url_map
    rules = [rule for rule in urls.iter_rules() if "cameras" not in rule.rule and "forecast" not in rule.rule]
    names = st.sampled_from([page.state()["game"], "H1", "..", "ż", "a" * 300])
    keys = st.sampled_from(["x", "y", "hero", "heroes", "from", "name", "lang", "has", "key"])

    @share_of_examples(3)
    @given(
        st.sampled_from(rules), names, st.dictionaries(keys, ODD_VALUES.map(ascii), max_size=3), st.binary()
    )
    def ask(rule, name, query, upload):
        parts = {part: "phone" if part == "whom" else name for part in rule.arguments}
        path = urls.bind("localhost").build(rule.endpoint, parts)
        method = "POST" if "POST" in rule.methods else "GET"
        with page.open(path, method=method, query_string=query, data=upload) as answer:
            assert answer.status_code < 500

    ask()


def test_an_edited_export_is_refused_or_can_be_shown_and_played_on(page):
    statuses = Counter()

    @share_of_examples(0.6)
    @given(st.data(), st.integers(0, len(EXPORT["entries"]) - 1))
    def take_in(data, last):
        *sound, entry = EXPORT["entries"][: last + 1]
        values = st.sampled_from(["Z99", "H1", "Z1", 0, -1, 10**30, 1e308, None, []])
        spoiled = entry | {"events": data.draw(with_one_value_changed(entry["events"], values))}
        answer = post(page, "games/import", EXPORT | {"entries": [*sound, spoiled]})
        statuses[answer.status_code] += 1
        if answer.status_code == 200:
            page.post(f"/api/games/{answer.json['name']}/open")
            show_everything(page)
            assert page.do("advance").status_code in (200, 409)
            show_everything(page)

    take_in()
    assert statuses.keys() == {200, 400}
