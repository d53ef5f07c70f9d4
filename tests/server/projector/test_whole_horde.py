"""The demo's crowded table, with hands at work under the light, and a camera that lags."""

from contextlib import closing

from rules.commands.setup import LayOut
from server.graveyard import graveyard
from server.live.demo.projector import painted
from tests.evening import Evening, apart
from vision.simulated import Move, SimulatedProjector


def test_hands_move_a_horde_under_the_light_and_nobody_else_stirs(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        inner, camera, page = evening.companion.evening, evening.room.camera, evening.page
        camera.projector = lamp = SimulatedProjector(lag_s=2)
        inner.projector.keep(lamp.alignment)
        inner.host.command(LayOut(layout=graveyard()))
        before, shown = evening.wait(1.5).models, None

        def run(seconds):
            nonlocal shown
            for _ in range(round(4 * seconds)):
                if (wanted := inner.projection()) is not shown:
                    lamp.show(painted(shown := wanted))
                evening.wait(0.25)

        while page.state()["phase"] != "horde_move":
            run(0.5)
            page.do("advance")
        run(2.5)
        assert shown.areas
        assert not evening.disturbed_since(before)
        assert all(model["seen"] for model in evening.models.values())

        # Walkers that wait for nobody, since the dice decide where chargers end.
        orders = [o for o in page.state()["orders"] if o["action"] == "shamble" and not o["waits_for"]]
        orders = [order for order in orders if not order["done"]][:4]
        assert len(orders) >= 3
        camera.carry([Move(o["id"], tuple(map(tuple, o["path"][1:])), o["facing"]) for o in orders])
        while camera.busy:
            run(0.25)
        run(1.5)
        moved = {order["id"] for order in orders}
        assert moved <= {order["id"] for order in page.state()["orders"] if order["done"]}
        assert evening.disturbed_since(before) == moved
        assert all(apart(evening.models[marker], evening.room.figures[marker]) < 0.3 for marker in moved)
