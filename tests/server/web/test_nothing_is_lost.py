from tests.running import SAMPLES, eventually


def test_a_layout_replaces_its_namesake_unless_the_page_asks_to_be_warned(page):
    assert page.post("/api/layouts", json={"name": "Yard", "replace": False}).status_code == 200
    page.do("lay_out", layout={"width": 30})
    assert page.post("/api/layouts", json={"name": "Yard ", "replace": False}).json["code"] == "layout_exists"
    assert page.get("/api/layouts/Yard").json["width"] == 48
    page.post("/api/layouts", json={"name": "Yard"})
    assert page.get("/api/layouts/Yard").json["width"] == 30


def test_a_layout_is_deleted_and_a_repeat_does_no_harm(page):
    for name in "Yard", "Żalnik":
        page.post("/api/layouts", json={"name": name})
    assert [page.post("/api/layouts/Żalnik/delete").status_code for _ in range(2)] == [200, 200]
    assert page.get("/api/layouts").json["names"] == ["Yard"]


def test_a_bad_upload_leaves_its_namesake_in_use_and_no_copy(page, companion):
    picture = (SAMPLES / "standard.jpg").read_bytes()
    page.post("/api/footage?name=table.jpg", data=picture)
    refusal = page.post("/api/footage?name=table.jpg", data=b"no picture").json["error"]
    page.post("/api/footage?name=other.jpg", data=b"nor this")
    kept = companion.evening.shelf.footage.path / "opened"
    assert {path.name: path.read_bytes() == picture for path in kept.iterdir()} == {"table.jpg": True}
    assert refusal.startswith("table.jpg is not a picture")
    eventually(lambda: page.state()["camera"]["health"] == "still")


def test_a_cameras_height_that_cannot_be_saved_is_used_and_the_page_is_told(page, companion):
    (companion.evening.shelf.folder / ".settings.json.part").mkdir()
    answer = page.post("/api/camera-height", json={"inches": 60})
    assert "not saved" in answer.json.get("error", "")
    assert companion.evening.link.status.camera_height == 60
