"""Input beyond the limits is refused by a program that has too little memory to do anything else."""

import io
import json
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest
from pydantic import BaseModel

import server.files.table_file
import server.web.app
from tests.running import SAMPLES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
MB = 2**20
CAPPED = """
import resource, sys, psutil
import server.cli.examination, server.cli.footage
from server.cli import main
from tests.page import page_over

def cap():
    most = psutil.Process().memory_info().data + 200 * 2**20
    resource.setrlimit(resource.RLIMIT_DATA, (most, most))

if sys.argv[1] == "POST":
    with page_over(__import__("pathlib").Path(sys.argv[4])) as page, open(sys.argv[3], "rb") as body:
        page.post("/api/seats", json={"allowed": True})
        cap()
        answer = page.post(sys.argv[2], data=body.read())
        print(answer.status_code, answer.json["error"])
else:
    cap()
    main()
"""


def capped(*arguments):
    """What the program says, given 200 MB more than it starts with."""
    command = sys.executable, "-c", CAPPED, *map(str, arguments)
    child = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=SAMPLES.parents[1])
    assert "Traceback" not in child.stderr
    return child.stdout + child.stderr


def zeros(around, count):
    return (around % ",".join("0" * count)).encode()


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, extra=b""):
    """A red one."""
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0)) + chunk(b"PLTE", b"\xff\0\0")
    pixels = chunk(b"IDAT", zlib.compress(bytes((1 + (width + 7) // 8) * height)))
    return b"\x89PNG\r\n\x1a\n" + head + extra + pixels + chunk(b"IEND")


def report(facts, packing=zipfile.ZIP_DEFLATED, others=0):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", packing) as archive:
        with archive.open("report.json", "w") as member:
            for part in facts:
                member.write(part)
        archive.writestr("frame.png", png(640, 480))
        for number in range(others):
            archive.writestr(str(number), b"")
    return content.getvalue()


SIGN_UP = '{"game":"x","player":{"profile":{"rules":[%s]}}}'
LAYOUT = '{"format":"geheimnisnacht layout","version":1,"layout":{"pieces":[%s]}}'
GAME = '{"format":"geheimnisnacht game","version":1,"entries":[%s]}'
ORDERS = GAME % '{"kind":"decision","time_s":0,"events":[{"kind":"orders_given","orders":[%s]}]}'
COMMAND = '{"game":"x","decision":0,"command":{"do":"dismiss","markers":[%s]}}'
HEADER = b"name,M,WS,BS,S,T,W,I,A,Ld"
REQUESTS = {
    "sign-up": ("seat/sign-up", lambda: zeros(SIGN_UP, 2_500_000), "413 That file is too large"),
    "bad markers": ("commands", lambda: zeros(COMMAND, 490_000), "markers[0]"),
    "bad pieces": ("layout/read", lambda: zeros(LAYOUT, 490_000), "pieces[0]"),
    "many pieces": ("layout/read", lambda: zeros(LAYOUT, 2_500_000), "too many values"),
    "many keys": (
        "layout/read",
        lambda: json.dumps(dict.fromkeys(range(400_000), 0), separators=",:").encode(),
        "too many values",
    ),
    "bad orders": ("games/import", lambda: zeros(ORDERS, 2_000_000), "orders[0]"),
    "nested lists": (
        "games/import",
        lambda: (GAME % ("[[[[[[]]]]]]," * 3_000_000 + "0")).encode(),
        "too many values",
    ),
    "strip": ("photo", lambda: png(900_000, 2), "thin strip"),
    "empty chunks": ("photo", lambda: png(640, 480, chunk(b"abCd") * 3_000_000), "damaged or unusual"),
    "large frame": ("camera/frame?device=laptop1", lambda: png(9900, 9900), "not a camera's frame"),
    "many rows": ("profiles", lambda: HEADER + b"\nx" * 1_000_000, "cells or"),
    "many columns": ("profiles", lambda: HEADER + b",unit" * 600 + b"\nx" + b",3" * 9, "cells or"),
}
FILES = {
    "bad models": ("orders", lambda: zeros('{"models":[%s]}', 490_000), "models[0]"),
    "bad sightings": ("doctor", lambda: report([zeros('{"sightings":[%s]}', 490_000)]), "sightings[0]"),
    "bzip2": ("doctor", lambda: report([bytes(MB)] * 220, zipfile.ZIP_BZIP2), "unpack it"),
    "many members": ("doctor", lambda: report([b"{}"], others=1000), "over 1000 files"),
    "strip": ("detect", lambda: png(900_000, 2), "thin strip"),
}


@pytest.mark.parametrize("case", REQUESTS)
def test_a_request_is_refused(tmp_path, case):
    route, content, refusal = REQUESTS[case]
    (tmp_path / "body").write_bytes(content())
    assert refusal in capped("POST", f"/api/{route}", tmp_path / "body", tmp_path / "data")


@pytest.mark.parametrize("case", FILES)
def test_a_file_is_refused(tmp_path, case):
    command, content, refusal = FILES[case]
    (tmp_path / "input.zip").write_bytes(content())
    assert refusal in capped(command, tmp_path / "input.zip")


def test_a_picture_with_a_long_tail_is_refused_unread(tmp_path):
    with (tmp_path / "table.png").open("wb") as file:
        file.write(png(640, 480))
        file.truncate(301 * MB)
    assert "over 300 MB" in capped("detect", tmp_path / "table.png")


def test_every_list_that_is_read_stops_at_its_first_error():
    """If this fails, declare the field as `Many[...]`."""
    ours = [model for model in descendants(BaseModel) if model.__module__.startswith(PACKAGES)]
    assert server.files.table_file._TableFile in ours
    assert {
        model.__name__ for model in ours if any(map(goes_on, parts(model.__pydantic_core_schema__)))
    } == set()


PACKAGES = "calibration.", "rules.", "server.", "vision."


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def parts(schema):
    if isinstance(schema, dict):
        yield schema
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from parts(part)


def goes_on(part):
    """Pydantic stops at a list's `max_length`, but not at a tuple's."""
    is_endless_list = part.get("type") == "list" and "max_length" not in part
    is_endless = is_endless_list or part.get("type") in ("set", "frozenset") or "variadic_item_index" in part
    return is_endless and not part.get("fail_fast")
