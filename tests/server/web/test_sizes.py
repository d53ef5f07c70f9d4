"""Each route takes what its job needs, and no more."""

import json
import math

from rules.game.layout import MOST_CORNERS, MOST_PIECES
from server.files.profile_file import MOST_ROWS, SHIPPED
from server.files.table_file import read_table
from server.web.sizes import MEGABYTES, USUAL_BYTES

ROUND = [
    [24 + math.cos(angle := math.tau * n / MOST_CORNERS), 24 + math.sin(angle)] for n in range(MOST_CORNERS)
]


def test_only_the_routes_that_ask_for_it_take_a_large_body(page):
    urls, taken = page.application.url_map, set()
    for rule in urls.iter_rules():
        if "POST" in rule.methods:
            path = urls.bind("localhost").build(rule.endpoint, dict.fromkeys(rule.arguments, "x"))
            if page.post(path, data=b" " * (USUAL_BYTES + 1)).status_code != 413:
                taken.add(rule.endpoint)
    assert taken == set(MEGABYTES)


def test_the_largest_layout_is_taken(page):
    piece = {
        "name": "tower",
        "kind": "building",
        "polygon": ROUND,
        "blocks_sight": True,
        "blocks_movement": True,
    }
    file = {"format": "geheimnisnacht layout", "version": 1, "layout": {"pieces": [piece] * MOST_PIECES}}
    layout = page.post("/api/layout/read", data=json.dumps(file, indent=2)).json
    assert page.do("lay_out", layout=layout).status_code == 200


def test_the_largest_table_file_is_taken(tmp_path):
    models = [{"id": f"Z{n}", "side": "zombie", "x": 1, "y": 1, "facing": 0} for n in range(2000)]
    (tmp_path / "table.json").write_text(
        json.dumps({"terrain": [{"polygon": ROUND}] * 500, "models": models})
    )
    assert len(read_table(tmp_path / "table.json").terrain) == 500


def test_the_largest_table_of_profiles_is_taken(page):
    header, *rows = SHIPPED.read_text("utf-8").splitlines()
    table = "\r\n".join([header, *(f"{n}{max(rows, key=len)}" for n in range(MOST_ROWS))])
    assert page.post("/api/profiles", data=table.encode("utf-16")).json["count"] == MOST_ROWS
