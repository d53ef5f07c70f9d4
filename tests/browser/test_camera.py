"""From a stream to the orders on the page, through what befalls a camera."""

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser.hands import card, move_on, press, whole_game
from tests.evening import apart
from tests.running import SAMPLES, eventually
from tests.scoring import sample
from tests.vision.sources.stand_ins import mjpeg_server


def test_a_stream_is_torn_darkened_and_knocked_and_the_orders_stay_as_they_were(start, visit):
    table, chance = sample("720p")[0], np.random.default_rng(0)

    def jpeg(picture, spoilt_bytes=0):
        data = cv2.imencode(".jpg", cv2.add(picture, int(chance.integers(4))))[1].ravel()
        data[chance.integers(1000, len(data) - 2, spoilt_bytes)] = chance.integers(0, 255, spoilt_bytes)
        return data.tobytes()

    with mjpeg_server() as stream:
        stream.interval_s, stream.jpeg = 0.1, lambda _: jpeg(table)
        server = start("serve", "--source", f"http://{stream.address}/video")
        eventually(lambda: server.state()["orders"])
        page = whole_game(visit(server))
        move_on(page, "Heroes move")
        before, health = server.state()["models"], page.locator("button.health")

        stream.jpeg = lambda _: jpeg(table, spoilt_bytes=3)
        sent = stream.frames_sent
        eventually(lambda: stream.frames_sent > sent + 60)
        stream.jpeg = lambda _: jpeg(table // 25)
        expect(health).to_have_text("Too dark")
        stream.jpeg = lambda _: jpeg(np.roll(table, 30, axis=1))
        expect(health).to_have_text("Watching")

        after = {model["id"]: model for model in server.state()["models"]}
        assert max(apart(model, after[model["id"]]) for model in before) < 0.2
        assert not any(model["noisy"] for model in after.values())
        assert page.locator("g.order").count() > 20


def test_another_table_is_held_until_the_game_master_takes_it(start, visit, barriers):
    server = start("serve", "--source", SAMPLES / "standard.jpg")
    eventually(lambda: server.state()["orders"])
    server.do("advance")
    page, revision = visit(server), server.state()["revision"]
    server.ask("camera", {"source": str(SAMPLES / "sun.jpg")})
    question = card(page, "Is this the same game?")
    expect(question).to_contain_text("Nothing has been changed.")
    assert (server.state()["revision"], barriers(page)) == (revision, [])
    press(question, "Take the table as it is")
    expect(question).to_be_hidden()
    assert not any(model["noisy"] for model in server.state()["models"])
